package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

public class SafestShortestPath extends ShortestPath {
    public int health;
    public Graph costGraph;
    public Graph damageGraph;
    public Graph aggregatedGraph;

    /** Prepares to find short routes that a traveller with this much health survives. */
    public SafestShortestPath(Tile start, int health) {
        super(start);
        this.health = health;
        generateGraph();
    }

    // Builds three graphs of the walkable tiles that can be reached from source:
    // costGraph weighted by distance, damageGraph by damage, and aggregatedGraph by damage at first.
    @Override
    public void generateGraph() {
        // TODO level 8
    }

    // Returns a route from start, through the waypoints in order, to the destination, whose total damage the
    // traveller survives and which is at least as short as the handout's LARAC makes it; null if none is safe.
    @Override
    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        // TODO level 8
        return null;
    }
}
