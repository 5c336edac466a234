package finalproject;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedList;

import finalproject.system.Tile;

public class GraphTraversal {

    /** Goes one layer at a time. */
    public static ArrayList<Tile> BFS(Tile s) {
        ArrayList<Tile> out = new ArrayList<>();
        HashSet<Tile> found = new HashSet<>();
        ArrayList<Tile> layer = new ArrayList<>();
        found.add(s);
        layer.add(s);
        while (!layer.isEmpty()) {
            out.addAll(layer);
            ArrayList<Tile> nextLayer = new ArrayList<>();
            for (Tile t : layer) {
                for (Tile n : t.walkableNeighbors()) {
                    if (found.add(n)) nextLayer.add(n);
                }
            }
            layer = nextLayer;
        }
        return out;
    }

    /** Visits a tile when it goes on the stack. */
    public static ArrayList<Tile> DFS(Tile s) {
        ArrayList<Tile> out = new ArrayList<>();
        HashSet<Tile> found = new HashSet<>();
        LinkedList<Tile> stack = new LinkedList<>();
        found.add(s);
        out.add(s);
        stack.push(s);
        while (!stack.isEmpty()) {
            for (Tile n : stack.pop().walkableNeighbors()) {
                if (found.add(n)) {
                    out.add(n);
                    stack.push(n);
                }
            }
        }
        return out;
    }
}
