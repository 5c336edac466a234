import java.util.ArrayDeque;
import java.util.ArrayList;

public class NumberMaze {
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
            ArrayList<int[]> jumps = new ArrayList<>();
            if (r - k >= 0) jumps.add(new int[] {r - k, c, 'U'});
            if (r + k < n) jumps.add(new int[] {r + k, c, 'D'});
            if (c - k >= 0) jumps.add(new int[] {r, c - k, 'L'});
            if (c + k < n) jumps.add(new int[] {r, c + k, 'R'});
            for (int[] to : jumps) {
                if (visited[to[0]][to[1]]) continue;
                visited[to[0]][to[1]] = true;
                parent[to[0]][to[1]] = r * n + c;
                move[to[0]][to[1]] = (char) to[2];
                queue.add(to);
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
