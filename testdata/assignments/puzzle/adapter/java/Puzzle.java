import java.util.*;

public class Puzzle {
    record Result(List<Object> path, int cost) {}

    public static Result solvePuzzle(int[][] tiles) {
        Solver solver = new Solver(new Board(tiles));
        if (solver.moves() < 0) return null;
        List<Object> path = new ArrayList<>();
        for (Board board : solver.solution()) path.add(List.of(board.tiles().subList(0, 2), board.tiles().subList(2, 4)));
        return new Result(path, solver.moves());
    }
}
