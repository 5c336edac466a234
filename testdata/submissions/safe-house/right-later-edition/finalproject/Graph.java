package finalproject;

import java.util.ArrayList;

import finalproject.system.Tile;

public class Graph {
	ArrayList<Tile> vertices;
	ArrayList<Edge> edges;

	public Graph(ArrayList<Tile> vertices) {
		this.vertices = vertices;
		this.edges = new ArrayList<Edge>();
	}

	public void addEdge(Tile origin, Tile destination, double weight) {
		edges.add(new Edge(origin, destination, weight));
	}

	public ArrayList<Edge> getAllEdges() {
		return edges;
	}

	public ArrayList<Tile> getNeighbors(Tile t) {
		ArrayList<Tile> list = new ArrayList<Tile>();
		for (Edge e : edges) {
			if (e.getStart() == t)
				list.add(e.getEnd());
		}
		return list;
	}

	public double computePathCost(ArrayList<Tile> path) {
		double sum = 0.0;
		for (int i = 0; i < path.size() - 1; i++) {
			for (Edge e : edges) {
				if (e.getStart() == path.get(i) && e.getEnd() == path.get(i + 1)) {
					sum += e.weight;
					break;
				}
			}
		}
		return sum;
	}

	public static class Edge {
		Tile origin;
		Tile destination;
		double weight;

		public Edge(Tile s, Tile d, double cost) {
			this.origin = s;
			this.destination = d;
			this.weight = cost;
		}

		public Tile getStart() {
			return this.origin;
		}

		public Tile getEnd() {
			return this.destination;
		}
	}
}
