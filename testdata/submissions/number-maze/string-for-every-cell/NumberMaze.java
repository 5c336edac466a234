import java.util.*;

public class NumberMaze {
    public static String solveMaze(int[][] m) {
        int n = m.length;
        String[][] best = new String[n][n]; // null = not reached yet
        best[0][0] = "";
        Deque<int[]> q = new ArrayDeque<>();
        q.add(new int[] {0, 0});
        while (!q.isEmpty()) {
            int[] p = q.poll();
            int i = p[0], j = p[1], k = m[i][j];
            if (k >= n) continue;
            int[][] options = {{i - k, j}, {i + k, j}, {i, j - k}, {i, j + k}};
            for (int d = 0; d < 4; d++) {
                int a = options[d][0], b = options[d][1];
                if (a < 0 || b < 0 || a >= n || b >= n || best[a][b] != null) continue;
                best[a][b] = best[i][j] + "UDLR".charAt(d);
                q.add(options[d]);
            }
        }
        return best[n - 1][n - 1] == null ? "" : best[n - 1][n - 1];
    }
}
