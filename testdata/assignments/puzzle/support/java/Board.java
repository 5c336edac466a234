import java.util.*;

public record Board(List<Integer> tiles) {
    public Board(int[][] rows) {
        this(List.of(rows[0][0], rows[0][1], rows[1][0], rows[1][1]));
    }

    public boolean isGoal() {
        return tiles.equals(List.of(1, 2, 3, 0));
    }

    public Board moveBlank(int indexMask) {
        List<Integer> movedTiles = new ArrayList<>(tiles);
        Collections.swap(movedTiles, tiles.indexOf(0), tiles.indexOf(0) ^ indexMask);
        return new Board(movedTiles);
    }
}
