import java.util.ArrayDeque;

/** A right solution as students write it. The benchmark varies ORDER from one student to the next. */
public class NumberMaze {
    private static final String ORDER = "UDLR";

    public static String solveMaze(int[][] maze) {
        int n = maze.length;
        int[][][] parent = new int[n][n][];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        parent[0][0] = new int[0];
        queue.add(new int[] {0, 0});
        while (!queue.isEmpty() && parent[n - 1][n - 1] == null) {
            int[] at = queue.poll();
            long jump = maze[at[0]][at[1]];
            for (int i = 0; i < 4; i++) {
                char move = ORDER.charAt(i);
                long row = at[0] + (move == 'D' ? jump : move == 'U' ? -jump : 0);
                long col = at[1] + (move == 'R' ? jump : move == 'L' ? -jump : 0);
                if (row >= 0 && row < n && col >= 0 && col < n && parent[(int) row][(int) col] == null) {
                    parent[(int) row][(int) col] = at;
                    queue.add(new int[] {(int) row, (int) col});
                }
            }
        }
        StringBuilder moves = new StringBuilder();
        int[] at = {n - 1, n - 1};
        for (int[] from = parent[n - 1][n - 1]; from != null && from.length > 0; from = parent[from[0]][from[1]]) {
            moves.append(from[0] < at[0] ? 'D' : from[0] > at[0] ? 'U' : from[1] < at[1] ? 'R' : 'L');
            at = from;
        }
        return moves.reverse().toString();
    }
}
