package finalproject;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedList;

import finalproject.system.Tile;

public class GraphTraversal {
    /** Returns each walkable tile that can be reached from s, once, in breadth-first order, with s first. */
    public static ArrayList<Tile> BFS(Tile s) {
        // TODO level 1
        return null;
    }

    /** Returns each walkable tile that can be reached from s, once, in depth-first order, with s first. */
    public static ArrayList<Tile> DFS(Tile s) {
        // TODO level 1
        return null;
    }
}
