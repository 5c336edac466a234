package finalproject;

import java.util.ArrayList;
import java.util.HashMap;

import finalproject.system.Tile;

public class Graph {
    // TODO level 2: add the fields that you need

    /** Makes a directed, weighted graph with these vertices and no edges. */
    public Graph(ArrayList<Tile> vertices) {
        // TODO level 2
    }

    /** Adds an edge from origin to destination, in that direction only. */
    public void addEdge(Tile origin, Tile destination, double weight) {
        // TODO level 2
    }

    /** Returns every edge of the graph, in any order. */
    public ArrayList<Edge> getAllEdges() {
        // TODO level 2
        return null;
    }

    /** Returns the tiles that an edge from t leads to, once each, in any order. The list may be empty. */
    public ArrayList<Tile> getNeighbors(Tile t) {
        // TODO level 2
        return null;
    }

    /** Returns the total weight of the edges along path, which lists its tiles with both ends included. */
    public double computePathCost(ArrayList<Tile> path) {
        // TODO level 2
        return 0;
    }

    public static class Edge {
        // Keep these three names: the grader reads them.
        Tile origin;
        Tile destination;
        double weight;

        /** Makes an edge from s to d whose weight is cost. */
        public Edge(Tile s, Tile d, double cost) {
            // TODO level 2
        }

        /** Returns the tile that this edge leaves. */
        public Tile getStart() {
            // TODO level 2
            return null;
        }

        /** Returns the tile that this edge enters. */
        public Tile getEnd() {
            // TODO level 2
            return null;
        }
    }
}
