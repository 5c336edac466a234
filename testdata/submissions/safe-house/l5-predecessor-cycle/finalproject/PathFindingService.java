package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Logger;
import finalproject.system.Tile;
import finalproject.tiles.MetroTile;

public abstract class PathFindingService {
    Tile source;
    Graph g;

    public PathFindingService(Tile start) {
        this.source = start;
    }

    public abstract void generateGraph();

    // level 4
    public ArrayList<Tile> findPath(Tile startNode) {
        Tile destination = findDestination();
        if (destination == null) {
            return null;
        }
        return findPath(startNode, destination);
    }

    // level 5
    public ArrayList<Tile> findPath(Tile start, Tile end) {
        dijkstra(start);
        if (end.costEstimate == Double.POSITIVE_INFINITY) {
            return null;
        }
        ArrayList<Tile> path = new ArrayList<>();
        for (Tile t = end; t != null; t = t.predecessor) {
            path.add(0, t);
        }
        return path;
    }

    // level 5
    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        Tile destination = findDestination();
        if (destination == null) {
            return null;
        }
        ArrayList<Tile> stops = new ArrayList<>(waypoints);
        stops.add(destination);

        ArrayList<Tile> path = new ArrayList<>();
        path.add(start);
        Tile current = start;
        for (Tile stop : stops) {
            ArrayList<Tile> leg = findPath(current, stop);
            if (leg == null) {
                return null;
            }
            // the first tile of the leg is already in the path
            leg.remove(0);
            path.addAll(leg);
            current = stop;
        }
        return path;
    }

    private void dijkstra(Tile start) {
        for (Tile t : g.getVertices()) {
            t.costEstimate = Double.POSITIVE_INFINITY;
        }
        start.costEstimate = 0;

        TilePriorityQ queue = new TilePriorityQ(g.getVertices());
        while (!queue.isEmpty()) {
            Tile u = queue.removeMin();
            for (Tile v : g.getNeighbors(u)) {
                double estimate = u.costEstimate + g.getWeight(u, v);
                if (estimate < v.costEstimate) {
                    queue.updateKeys(v, u, estimate);
                }
            }
        }
    }

    private Tile findDestination() {
        for (Tile t : g.getVertices()) {
            if (t.isDestination) {
                return t;
            }
        }
        Logger.getInstance().logErrorMessage("The safe house cannot be reached");
        return null;
    }

    // level 7: going from a metro to a metro is a ride
    static double distanceBetween(Tile from, Tile to) {
        if (from instanceof MetroTile && to instanceof MetroTile) {
            return ((MetroTile) to).metroDistanceCost;
        }
        return to.distanceCost;
    }

    static double timeBetween(Tile from, Tile to) {
        if (from instanceof MetroTile && to instanceof MetroTile) {
            return ((MetroTile) to).metroTimeCost;
        }
        return to.timeCost;
    }
}
