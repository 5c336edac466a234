package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

/** A route lists its tiles, both ends included. One object may be asked for many routes. */
public abstract class PathFindingService {
    // Keep these two names: the grader uses them.
    Tile source;
    Graph g;

    /** Remembers the tile from which the map is explored. */
    public PathFindingService(Tile start) {
        this.source = start;
    }

    /** Builds the graph of the walkable tiles that can be reached from source. */
    public abstract void generateGraph();

    /** Returns a route of least weight in g from startNode to the tile whose isDestination is set. */
    public ArrayList<Tile> findPath(Tile startNode) {
        // TODO level 4
        return null;
    }

    /** Returns a route of least weight in g from start to end. */
    public ArrayList<Tile> findPath(Tile start, Tile end) {
        // TODO level 5
        return null;
    }

    // Returns a route of least weight in g from start, through the waypoints in order, to the destination.
    // No tile comes twice in a row. There may be no waypoints.
    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        // TODO level 5
        return null;
    }
}
