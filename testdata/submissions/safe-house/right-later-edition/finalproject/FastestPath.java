package finalproject;

import finalproject.system.Tile;
import finalproject.system.TileType;
import finalproject.tiles.MetroTile;

public class FastestPath extends PathFindingService {
	public FastestPath(Tile start) {
		super(start);
		generateGraph();
	}

	@Override
	public void generateGraph() {
		g = new Graph(GraphTraversal.DFS(source));
		for (Tile t : g.vertices) {
			for (Tile n : t.adjacentTiles) {
				if (!n.isWalkable())
					continue;
				if (t.type == TileType.Metro && n.type == TileType.Metro) {
					MetroTile m = (MetroTile) n;
					m.fixMetro(t);
					g.addEdge(t, n, m.metroTimeCost);
				} else {
					g.addEdge(t, n, n.timeCost);
				}
			}
		}
	}
}
