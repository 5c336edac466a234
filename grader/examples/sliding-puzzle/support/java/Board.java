import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An immutable board. 0 is the blank. */
public final class Board {
    private final int[] tiles;
    private final int columnCount;

    public Board(int[][] rows) {
        this(Arrays.stream(rows).flatMapToInt(Arrays::stream).toArray(), rows[0].length);
    }

    private Board(int[] tiles, int columnCount) {
        this.tiles = tiles;
        this.columnCount = columnCount;
    }

    public boolean isGoal() {
        return countMisplacedTiles() == 0;
    }

    public int countMisplacedTiles() {
        int count = 0;
        for (int index = 0; index < tiles.length; index++) {
            if (tiles[index] != 0 && tiles[index] != index + 1) count++;
        }
        return count;
    }

    /** Returns the boards that are one move away. */
    public List<Board> listNeighbors() {
        int blankIndex = 0;
        while (tiles[blankIndex] != 0) blankIndex++;
        List<Board> neighbors = new ArrayList<>();
        for (int index = 0; index < tiles.length; index++) {
            int rowDistance = Math.abs(index / columnCount - blankIndex / columnCount);
            int columnDistance = Math.abs(index % columnCount - blankIndex % columnCount);
            if (rowDistance + columnDistance != 1) continue;
            int[] movedTiles = tiles.clone();
            movedTiles[blankIndex] = tiles[index];
            movedTiles[index] = 0;
            neighbors.add(new Board(movedTiles, columnCount));
        }
        return neighbors;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Board board && columnCount == board.columnCount && Arrays.equals(tiles, board.tiles);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(tiles);
    }
}
