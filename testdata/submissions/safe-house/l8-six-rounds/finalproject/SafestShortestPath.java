package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Logger;
import finalproject.system.Tile;

public class SafestShortestPath extends ShortestPath {
    public int health;
    public Graph costGraph;
    public Graph damageGraph;
    public Graph aggregatedGraph;

    public SafestShortestPath(Tile start, int health) {
        super(start); // this calls generateGraph
        this.health = health;
    }

    @Override
    public void generateGraph() {
        ArrayList<Tile> tiles = GraphTraversal.BFS(source);
        costGraph = new Graph(tiles);
        damageGraph = new Graph(tiles);
        aggregatedGraph = new Graph(tiles);
        for (Tile from : tiles) {
            for (Tile to : from.neighbors) {
                if (to.isWalkable()) {
                    costGraph.addEdge(from, to, distanceBetween(from, to));
                    damageGraph.addEdge(from, to, to.damageCost);
                    aggregatedGraph.addEdge(from, to, to.damageCost);
                }
            }
        }
        g = costGraph;
    }

    // LARAC, following the steps in the handout
    @Override
    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        ArrayList<Tile> pc = bestPathIn(costGraph, start, waypoints);
        if (pc == null || damage(pc) < health) {
            return pc;
        }

        ArrayList<Tile> pd = bestPathIn(damageGraph, start, waypoints);
        if (damage(pd) > health) {
            Logger.getInstance().logMessage("No safe path with health " + health);
            return null;
        }

        for (int round = 0; round < 6; round++) {
            double lambda = (cost(pc) - cost(pd)) / (damage(pd) - damage(pc));
            for (Graph.Edge e : aggregatedGraph.getAllEdges()) {
                e.weight = distanceBetween(e.origin, e.destination) + lambda * e.destination.damageCost;
            }
            ArrayList<Tile> pr = bestPathIn(aggregatedGraph, start, waypoints);

            if (aggregatedGraph.computePathCost(pr) == aggregatedGraph.computePathCost(pc)) {
                Logger.getInstance().logSystemMessage("LARAC finished with lambda " + lambda);
                return pd;
            } else if (damage(pr) <= health) {
                pd = pr;
            } else {
                pc = pr;
            }
        }
        return pd;
    }

    private ArrayList<Tile> bestPathIn(Graph graph, Tile start, LinkedList<Tile> waypoints) {
        g = graph;
        ArrayList<Tile> path = super.findPath(start, waypoints);
        g = costGraph;
        return path;
    }

    private double cost(ArrayList<Tile> path) {
        return costGraph.computePathCost(path);
    }

    private double damage(ArrayList<Tile> path) {
        return damageGraph.computePathCost(path);
    }
}
