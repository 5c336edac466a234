package finalproject;

import java.util.ArrayList;
import java.util.HashMap;

import finalproject.system.Tile;

public class Graph {
    private ArrayList<Tile> vertices;
    // the edges going out of each tile
    private HashMap<Tile, ArrayList<Edge>> adjacency = new HashMap<>();

    public Graph(ArrayList<Tile> vertices) {
        this.vertices = new ArrayList<>(vertices);
    }

    public void addEdge(Tile origin, Tile destination, double weight) {
        if (!adjacency.containsKey(origin)) {
            adjacency.put(origin, new ArrayList<Edge>());
        }
        adjacency.get(origin).add(new Edge(origin, destination, weight));
    }

    public ArrayList<Edge> getAllEdges() {
        ArrayList<Edge> all = new ArrayList<>();
        for (Tile t : vertices) {
            all.addAll(edgesFrom(t));
        }
        return all;
    }

    public ArrayList<Tile> getNeighbors(Tile t) {
        ArrayList<Tile> result = new ArrayList<>();
        for (Edge e : edgesFrom(t)) {
            result.add(e.destination);
        }
        return result;
    }

    public double computePathCost(ArrayList<Tile> path) {
        double total = 0;
        for (int i = 1; i < path.size(); i++) {
            total += getWeight(path.get(i - 1), path.get(i));
        }
        return total;
    }

    public ArrayList<Tile> getVertices() {
        return vertices;
    }

    // infinity if there is no such edge
    public double getWeight(Tile from, Tile to) {
        for (Edge e : edgesFrom(from)) {
            if (e.destination == to) {
                return e.weight;
            }
        }
        return Double.POSITIVE_INFINITY;
    }

    private ArrayList<Edge> edgesFrom(Tile t) {
        ArrayList<Edge> edges = adjacency.get(t);
        return edges == null ? new ArrayList<Edge>() : edges;
    }

    public static class Edge {
        Tile origin;
        Tile destination;
        double weight;

        public Edge(Tile s, Tile d, double cost) {
            origin = s;
            destination = d;
            weight = Math.round(cost * 100) / 100.0;
        }

        public Tile getStart() {
            return origin;
        }

        public Tile getEnd() {
            return destination;
        }
    }
}
