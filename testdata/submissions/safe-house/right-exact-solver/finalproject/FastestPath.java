package finalproject;

import finalproject.system.Tile;

public class FastestPath extends PathFindingService {
    public FastestPath(Tile start) {
        super(start);
        generateGraph();
    }

    @Override
    public void generateGraph() {
        g = new Graph(GraphTraversal.BFS(source));
        for (Tile a : g.tiles) {
            for (Tile b : a.walkableNeighbors()) g.addEdge(a, b, b.timeFrom(a));
        }
    }
}
