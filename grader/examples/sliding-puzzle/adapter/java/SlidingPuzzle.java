/** Defines the declared function through the course's API. */
public final class SlidingPuzzle {
    public static int countMoves(int[][] tiles) {
        return new Solver(new Board(tiles)).moves();
    }
}
