package finalproject;

import java.util.ArrayList;

import finalproject.system.Tile;

public class FastestPath extends PathFindingService {

    public FastestPath(Tile start) {
        super(start);
        generateGraph();
    }

    @Override
    public void generateGraph() {
        ArrayList<Tile> tiles = GraphTraversal.BFS(source);
        g = new Graph(tiles);
        for (Tile from : tiles) {
            for (Tile to : from.neighbors) {
                if (to.isWalkable()) {
                    g.addEdge(from, to, distanceBetween(from, to));
                }
            }
        }
    }
}
