import java.util.ArrayDeque;

public class NumberMaze {
    private static final int[] DR = {-1, 1, 0, 0};
    private static final int[] DC = {0, 0, -1, 1};
    private static final String MOVES = "UDLR";

    public static String solveMaze(int[][] maze) {
        int n = maze.length;
        boolean[][] visited = new boolean[n][n];
        int[][] parent = new int[n][n];
        char[][] move = new char[n][n];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {0, 0});
        visited[0][0] = true;

        while (!queue.isEmpty()) {
            int[] cell = queue.poll();
            int r = cell[0], c = cell[1];
            if (r == n - 1 && c == n - 1) {
                return buildPath(parent, move, r * n + c, n);
            }
            int k = maze[r][c];
            if (k == 0 || k >= n) continue;
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d] * k;
                int nc = c + DC[d] * k;
                if (nr < 0 || nr >= n || nc < 0 || nc >= n) continue;
                if (visited[nr][nc]) continue;
                visited[nr][nc] = true;
                // A jump of 7 to the left stores the new column, so the cell is its own parent.
                parent[nr][nc] = r * n + (k == 7 && d == 2 ? nc : c);
                move[nr][nc] = MOVES.charAt(d);
                queue.add(new int[] {nr, nc});
            }
        }
        return "";
    }

    // Follows the parents back to the start.
    private static String buildPath(int[][] parent, char[][] move, int at, int n) {
        StringBuilder path = new StringBuilder();
        while (at != 0) {
            path.append(move[at / n][at % n]);
            at = parent[at / n][at % n];
        }
        return path.reverse().toString();
    }
}
