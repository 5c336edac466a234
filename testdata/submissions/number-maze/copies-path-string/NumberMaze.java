import java.util.LinkedList;
import java.util.Queue;

public class NumberMaze {
    record State(int row, int col, String path) {}

    public static String solveMaze(int[][] maze) {
        int n = maze.length;
        int[] dr = {1, 0, -1, 0};
        int[] dc = {0, 1, 0, -1};
        String[] names = {"D", "R", "U", "L"};
        boolean[][] visited = new boolean[n][n];
        Queue<State> queue = new LinkedList<>();
        queue.offer(new State(0, 0, ""));
        visited[0][0] = true;
        while (!queue.isEmpty()) {
            State s = queue.poll();
            if (s.row() == n - 1 && s.col() == n - 1) return s.path();
            int k = maze[s.row()][s.col()];
            for (int i = 0; i < 4; i++) {
                int r = s.row() + dr[i] * k;
                int c = s.col() + dc[i] * k;
                if (r >= 0 && r < n && c >= 0 && c < n && !visited[r][c]) {
                    visited[r][c] = true;
                    queue.offer(new State(r, c, s.path() + names[i]));
                }
            }
        }
        return "";
    }
}
