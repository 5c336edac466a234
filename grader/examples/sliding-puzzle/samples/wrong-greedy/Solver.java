import java.util.Comparator;
import java.util.HashSet;
import java.util.PriorityQueue;
import java.util.Set;

public class Solver {
    private record Node(Board board, int moveCount) {
        int getPriority() {
            return board.countMisplacedTiles();
        }
    }

    private int moveCount = -1;

    public Solver(Board initial) {
        Set<Board> settled = new HashSet<>();
        PriorityQueue<Node> frontier = new PriorityQueue<>(Comparator.comparingInt(Node::getPriority));
        frontier.add(new Node(initial, 0));
        while (!frontier.isEmpty()) {
            Node node = frontier.poll();
            if (node.board().isGoal()) {
                moveCount = node.moveCount();
                return;
            }
            if (!settled.add(node.board())) continue;
            for (Board neighbor : node.board().listNeighbors()) {
                frontier.add(new Node(neighbor, node.moveCount() + 1));
            }
        }
    }

    public int moves() {
        return moveCount;
    }
}
