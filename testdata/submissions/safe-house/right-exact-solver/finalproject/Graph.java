package finalproject;

import java.util.ArrayList;
import java.util.HashMap;

import finalproject.system.Tile;

public class Graph {
    final ArrayList<Tile> tiles;
    // out.get(a).get(b) is the edge from a to b
    private final HashMap<Tile, HashMap<Tile, Edge>> out = new HashMap<>();

    public Graph(ArrayList<Tile> vertices) {
        tiles = new ArrayList<>(vertices);
        for (Tile t : tiles) out.put(t, new HashMap<>());
    }

    public void addEdge(Tile origin, Tile destination, double weight) {
        Edge e = new Edge(origin, destination, 0);
        e.weight = weight; // the constructor in the handout only takes an int
        out.get(origin).put(destination, e);
    }

    public ArrayList<Edge> getAllEdges() {
        ArrayList<Edge> all = new ArrayList<>();
        for (HashMap<Tile, Edge> row : out.values()) all.addAll(row.values());
        return all;
    }

    public ArrayList<Tile> getNeighbors(Tile t) {
        return new ArrayList<>(out.get(t).keySet());
    }

    public double computePathCost(ArrayList<Tile> path) {
        double cost = 0;
        Tile previous = null;
        for (Tile t : path) {
            if (previous != null) cost += weight(previous, t);
            previous = t;
        }
        return cost;
    }

    double weight(Tile a, Tile b) {
        return out.get(a).get(b).weight;
    }

    /** null if the safe house is not in this graph */
    Tile safeHouse() {
        for (Tile t : tiles) {
            if (t.isDestination) return t;
        }
        return null;
    }

    public static class Edge {
        Tile origin;
        Tile destination;
        double weight;

        public Edge(Tile s, Tile d, int cost) {
            origin = s;
            destination = d;
            weight = cost;
        }

        public Tile getStart() { return origin; }

        public Tile getEnd() { return destination; }
    }
}
