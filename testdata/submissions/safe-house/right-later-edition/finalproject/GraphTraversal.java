package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

public class GraphTraversal {

	public static ArrayList<Tile> BFS(Tile s) {
		// the list is also the queue, i is the front
		ArrayList<Tile> visited = new ArrayList<Tile>();
		visited.add(s);
		for (int i = 0; i < visited.size(); i++) {
			for (Tile t : visited.get(i).adjacentTiles) {
				if (t.isWalkable() && !visited.contains(t))
					visited.add(t);
			}
		}
		return visited;
	}

	public static ArrayList<Tile> DFS(Tile s) {
		ArrayList<Tile> result = new ArrayList<Tile>();
		ArrayList<Tile> marked = new ArrayList<Tile>();
		LinkedList<Tile> stack = new LinkedList<Tile>();
		stack.push(s);
		marked.add(s);
		while (stack.size() > 0) {
			Tile cur = stack.pop();
			result.add(cur);
			for (Tile t : cur.adjacentTiles) {
				if (t.isWalkable() && !marked.contains(t)) {
					marked.add(t);
					stack.push(t);
				}
			}
		}
		return result;
	}
}
