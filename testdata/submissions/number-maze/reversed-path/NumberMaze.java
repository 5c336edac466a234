import java.util.LinkedList;

public class NumberMaze {

    public static String solveMaze(int[][] board) {
        int size = board.length;
        boolean[][] seen = new boolean[size][size];
        LinkedList<Node> todo = new LinkedList<Node>();
        offer(new Node(0, 0, ' ', null), seen, todo);

        while (todo.size() > 0) {
            Node current = todo.removeFirst();
            if (current.row == size - 1 && current.col == size - 1) {
                return directions(current);
            }
            int jump = board[current.row][current.col];
            if (jump < size) {
                offer(new Node(current.row - jump, current.col, 'u', current), seen, todo);
                offer(new Node(current.row, current.col - jump, 'l', current), seen, todo);
                offer(new Node(current.row, current.col + jump, 'r', current), seen, todo);
                offer(new Node(current.row + jump, current.col, 'd', current), seen, todo);
            }
        }
        return "";
    }

    private static void offer(Node next, boolean[][] seen, LinkedList<Node> todo) {
        boolean inside = next.row >= 0 && next.col >= 0 && next.row < seen.length && next.col < seen.length;
        if (inside && !seen[next.row][next.col]) {
            seen[next.row][next.col] = true;
            todo.addLast(next);
        }
    }

    private static String directions(Node last) {
        LinkedList<String> moves = new LinkedList<String>();
        for (Node node = last; node.parent != null; node = node.parent) {
            moves.add(String.valueOf(node.move));
        }
        return String.join(" ", moves);
    }
}
