import finalproject.FastestPath;
import finalproject.GraphTraversal;
import finalproject.SafestShortestPath;
import finalproject.ShortestPath;
import finalproject.system.Tile;
import finalproject.tiles.DesertTile;
import finalproject.tiles.PlainTile;
import java.util.LinkedList;

/** The baseline for one student's quick run: about as much work as the course's own 27 small tests. */
public final class HouseLoop {
    private HouseLoop() {}

    public static void main(String[] args) {
        for (int test = 0; test < 27; test++) {
            Tile[] tiles = new Tile[25];
            for (int i = 0; i < tiles.length; i++) {
                tiles[i] = (i * 7 + test) % 3 == 0 ? new DesertTile() : new PlainTile();
                tiles[i].nodeID = i;
                if (i % 5 > 0) {
                    tiles[i].addNeighbor(tiles[i - 1]);
                }
                if (i >= 5) {
                    tiles[i].addNeighbor(tiles[i - 5]);
                }
            }
            Tile start = tiles[0];
            tiles[24].isDestination = true;
            System.out.println(switch (test % 4) {
                case 0 -> GraphTraversal.DFS(start).size();
                case 1 -> new ShortestPath(start).findPath(start).size();
                case 2 -> new FastestPath(start).findPath(start).size();
                default -> new SafestShortestPath(start, 100).findPath(start, new LinkedList<>()).size();
            });
        }
    }
}
