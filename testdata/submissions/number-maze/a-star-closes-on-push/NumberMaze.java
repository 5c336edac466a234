import java.util.Comparator;
import java.util.PriorityQueue;

public class NumberMaze {
    private record Entry(int row, int col, int steps, char move, Entry from) {}

    // At least one more jump is needed for each coordinate that is still wrong.
    private static int estimate(Entry e, int n) {
        return (e.row == n - 1 ? 0 : 1) + (e.col == n - 1 ? 0 : 1);
    }

    public static String solveMaze(int[][] maze) {
        int n = maze.length;
        var open = new PriorityQueue<Entry>(Comparator.comparingInt(e -> e.steps + estimate(e, n)));
        var closed = new boolean[n][n];
        open.add(new Entry(0, 0, 0, ' ', null));
        closed[0][0] = true;

        while (!open.isEmpty()) {
            Entry e = open.poll();
            if (e.row == n - 1 && e.col == n - 1) {
                var path = new StringBuilder();
                for (; e.from != null; e = e.from) path.append(e.move);
                return path.reverse().toString();
            }
            int k = Math.min(maze[e.row][e.col], n);
            for (char move : "UDLR".toCharArray()) {
                int r = e.row + (move == 'D' ? k : move == 'U' ? -k : 0);
                int c = e.col + (move == 'R' ? k : move == 'L' ? -k : 0);
                if (r < 0 || c < 0 || r >= n || c >= n || closed[r][c]) continue;
                closed[r][c] = true;
                open.add(new Entry(r, c, e.steps + 1, move, e));
            }
        }
        return "";
    }
}
