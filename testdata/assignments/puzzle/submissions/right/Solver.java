import course.Queue;
import java.util.*;

public class Solver {
    private final LinkedList<Board> path = new LinkedList<>();

    public Solver(Board start) {
        Map<Board, Board> parents = new HashMap<>(Map.of(start, start));
        Queue<Board> queue = new Queue<>();
        for (Board board = start; board != null; board = queue.poll()) {
            if (board.isGoal()) {
                for (; board != start; board = parents.get(board)) path.addFirst(board);
                path.addFirst(start);
                return;
            }
            for (Board next : List.of(board.moveBlank(1), board.moveBlank(2))) {
                if (parents.putIfAbsent(next, board) == null) queue.add(next);
            }
        }
    }

    public int moves() {
        return path.size() - 1;
    }

    public Iterable<Board> solution() {
        return path;
    }
}
