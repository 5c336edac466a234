package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

public class SafestShortestPath extends ShortestPath {
	private static final double EPSILON = 1e-9;

	public int health;
	public Graph costGraph;
	public Graph damageGraph;
	public Graph aggregatedGraph;

	public SafestShortestPath(Tile start, int health) {
		super(start);
		this.health = health;
		generateGraph();
	}

	@Override
	public void generateGraph() {
		super.generateGraph();
		costGraph = g;
		damageGraph = new Graph(g.vertices);
		aggregatedGraph = new Graph(g.vertices);
		for (Graph.Edge e : costGraph.getAllEdges()) {
			damageGraph.addEdge(e.origin, e.destination, e.destination.damageCost);
			aggregatedGraph.addEdge(e.origin, e.destination, e.destination.damageCost);
		}
	}

	@Override
	public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
		g = costGraph;
		ArrayList<Tile> pc = super.findPath(start, waypoints);
		if (damageGraph.computePathCost(pc) < health)
			return pc;

		g = damageGraph;
		ArrayList<Tile> pd = super.findPath(start, waypoints);
		if (damageGraph.computePathCost(pd) > health)
			return null;

		while (true) {
			double costDiff = costGraph.computePathCost(pc) - costGraph.computePathCost(pd);
			double damageDiff = damageGraph.computePathCost(pd) - damageGraph.computePathCost(pc);
			if (damageDiff == 0)
				return pc; // would divide by 0
			double lambda = costDiff / damageDiff;

			aggregatedGraph = new Graph(costGraph.vertices);
			for (Graph.Edge e : costGraph.getAllEdges())
				aggregatedGraph.addEdge(e.origin, e.destination, e.weight + lambda * e.destination.damageCost);
			g = aggregatedGraph;
			ArrayList<Tile> pr = super.findPath(start, waypoints);

			// dont compare doubles with ==
			if (Math.abs(g.computePathCost(pr) - g.computePathCost(pc)) < EPSILON)
				return pd;
			if (damageGraph.computePathCost(pr) <= health)
				pd = pr;
			else
				pc = pr;
		}
	}
}
