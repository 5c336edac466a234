package finalproject;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedList;

import finalproject.system.Tile;

public class GraphTraversal {

    public static ArrayList<Tile> BFS(Tile s) {
        ArrayList<Tile> order = new ArrayList<>();
        HashSet<Tile> seen = new HashSet<>();
        LinkedList<Tile> queue = new LinkedList<>();
        seen.add(s);
        queue.addLast(s);
        while (!queue.isEmpty()) {
            Tile current = queue.removeFirst();
            order.add(current);
            for (Tile next : current.neighbors) {
                if (!seen.contains(next)) {
                    seen.add(next);
                    queue.addLast(next);
                }
            }
        }
        return order;
    }

    public static ArrayList<Tile> DFS(Tile s) {
        ArrayList<Tile> order = new ArrayList<>();
        visit(s, new HashSet<Tile>(), order);
        return order;
    }

    // recursive helper for DFS
    private static void visit(Tile current, HashSet<Tile> visited, ArrayList<Tile> order) {
        visited.add(current);
        order.add(current);
        for (Tile next : current.neighbors) {
            if (!visited.contains(next)) {
                visit(next, visited, order);
            }
        }
    }
}
