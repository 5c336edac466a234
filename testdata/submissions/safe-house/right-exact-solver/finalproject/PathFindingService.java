package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

public abstract class PathFindingService {
    Tile source;
    Graph g;

    public PathFindingService(Tile start) {
        source = start;
    }

    public abstract void generateGraph();

    public ArrayList<Tile> findPath(Tile startNode) {
        return findPath(startNode, new LinkedList<Tile>());
    }

    public ArrayList<Tile> findPath(Tile start, Tile end) {
        ArrayList<Tile> route = new ArrayList<>();
        route.add(start);
        return extend(route, end) ? route : null;
    }

    public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
        ArrayList<Tile> route = new ArrayList<>();
        route.add(start);
        for (Tile w : waypoints) {
            if (!extend(route, w)) return null;
        }
        return extend(route, g.safeHouse()) ? route : null;
    }

    /** Dijkstra from the last tile of the route to the target. False if it can't get there. */
    private boolean extend(ArrayList<Tile> route, Tile target) {
        Tile from = route.get(route.size() - 1);
        for (Tile t : g.tiles) {
            t.costEstimate = t == from ? 0 : Double.POSITIVE_INFINITY;
            t.predecessor = null;
        }
        TilePriorityQ pq = new TilePriorityQ(g.tiles);
        while (pq.size() > 0) {
            Tile u = pq.removeMin();
            if (u == target) {
                int at = route.size();
                for (Tile t = target; t != from; t = t.predecessor) route.add(at, t);
                return true;
            }
            for (Tile v : g.getNeighbors(u)) {
                double through = u.costEstimate + g.weight(u, v);
                if (through < v.costEstimate) pq.updateKeys(v, u, through);
            }
        }
        return false;
    }
}
