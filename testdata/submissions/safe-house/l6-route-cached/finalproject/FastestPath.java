package finalproject;

import java.util.ArrayList;
import java.util.HashMap;

import finalproject.system.Tile;

public class FastestPath extends PathFindingService {
    private final HashMap<Tile, ArrayList<Tile>> routesByEnd = new HashMap<>();

    public FastestPath(Tile start) {
        super(start);
        generateGraph();
    }

    @Override
    public ArrayList<Tile> findPath(Tile start, Tile end) {
        if (!routesByEnd.containsKey(end)) {
            routesByEnd.put(end, super.findPath(start, end));
        }
        return new ArrayList<>(routesByEnd.get(end));
    }

    @Override
    public void generateGraph() {
        ArrayList<Tile> tiles = GraphTraversal.BFS(source);
        g = new Graph(tiles);
        for (Tile from : tiles) {
            for (Tile to : from.neighbors) {
                if (to.isWalkable()) {
                    g.addEdge(from, to, timeBetween(from, to));
                }
            }
        }
    }
}
