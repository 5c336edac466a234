package finalproject;

import java.util.ArrayList;
import java.util.LinkedList;

import finalproject.system.Tile;

public abstract class PathFindingService {
	Tile source;
	Graph g;

	public PathFindingService(Tile start) {
		this.source = start;
	}

	public abstract void generateGraph();

	public ArrayList<Tile> findPath(Tile startNode) {
		for (Tile t : g.vertices) {
			if (t.isDestination)
				return findPath(startNode, t);
		}
		return new ArrayList<Tile>();
	}

	public ArrayList<Tile> findPath(Tile start, Tile end) {
		// init single source
		for (Tile t : g.vertices) {
			t.costEstimate = Double.MAX_VALUE;
			t.predecessor = null;
		}
		start.costEstimate = 0;

		TilePriorityQ q = new TilePriorityQ(g.vertices);
		while (q.size > 0) {
			Tile u = q.removeMin();
			if (u == end)
				break;
			// relax
			for (Graph.Edge e : g.getAllEdges()) {
				if (e.origin == u && u.costEstimate + e.weight < e.destination.costEstimate)
					q.updateKeys(e.destination, u, u.costEstimate + e.weight);
			}
		}

		LinkedList<Tile> path = new LinkedList<Tile>();
		Tile cur = end;
		while (cur != start) {
			if (cur == null)
				return new ArrayList<Tile>();
			path.addFirst(cur);
			cur = cur.predecessor;
		}
		path.addFirst(start);
		return new ArrayList<Tile>(path);
	}

	public ArrayList<Tile> findPath(Tile start, LinkedList<Tile> waypoints) {
		ArrayList<Tile> full = new ArrayList<Tile>();
		Tile from = start;
		for (Tile w : waypoints) {
			full.addAll(findPath(from, w));
			full.remove(full.size() - 1); // the next part starts with w
			from = w;
		}
		full.addAll(findPath(from));
		return full;
	}
}
