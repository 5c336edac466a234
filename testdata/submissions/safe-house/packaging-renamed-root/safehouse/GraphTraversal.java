package safehouse;

import java.util.ArrayList;

import safehouse.system.Tile;

public class GraphTraversal {
    public static ArrayList<Tile> BFS(Tile start) {
        ArrayList<Tile> order = new ArrayList<>();
        order.add(start);
        for (int index = 0; index < order.size(); index++) {
            order.get(index).neighbors.forEach(neighbor -> appendUnvisited(order, neighbor));
        }
        return order;
    }

    public static ArrayList<Tile> DFS(Tile start) {
        ArrayList<Tile> order = new ArrayList<>();
        visitTile(order, start);
        return order;
    }

    private static void visitTile(ArrayList<Tile> order, Tile tile) {
        if (appendUnvisited(order, tile)) {
            tile.neighbors.forEach(neighbor -> visitTile(order, neighbor));
        }
    }

    private static boolean appendUnvisited(ArrayList<Tile> order, Tile tile) {
        return tile.isWalkable() && !order.contains(tile) && order.add(tile);
    }
}
