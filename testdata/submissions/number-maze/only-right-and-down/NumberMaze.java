import java.util.Arrays;
import java.util.PriorityQueue;

public class NumberMaze {
  static final int INF = Integer.MAX_VALUE;
  static final int[][] DIRS = {{0, 1}, {1, 0}};
  static final char[] NAMES = {'R', 'D'};

  // Dijkstra where every jump costs 1. Entries are {distance, cell}.
  public static String solveMaze(int[][] grid) {
    int n = grid.length;
    int goal = n * n - 1;
    int[] dist = new int[n * n];
    int[] prev = new int[n * n];
    char[] how = new char[n * n];
    Arrays.fill(dist, INF);
    dist[0] = 0;
    PriorityQueue<int[]> pq = new PriorityQueue<>((a, b) -> Integer.compare(a[0], b[0]));
    pq.add(new int[] {0, 0});

    while (!pq.isEmpty()) {
      int u = pq.poll()[1];
      if (u == goal) break;
      long k = grid[u / n][u % n];
      for (int i = 0; i < DIRS.length; i++) {
        long row = u / n + k * DIRS[i][0];
        long col = u % n + k * DIRS[i][1];
        if (row < 0 || col < 0 || row >= n || col >= n) continue;
        int v = (int) (row * n + col);
        if (dist[u] + 1 < dist[v]) {
          dist[v] = dist[u] + 1;
          prev[v] = u;
          how[v] = NAMES[i];
          pq.add(new int[] {dist[v], v});
        }
      }
    }

    if (dist[goal] == INF) return "";
    char[] answer = new char[dist[goal]];
    for (int i = answer.length - 1, v = goal; i >= 0; i--, v = prev[v]) {
      answer[i] = how[v];
    }
    return new String(answer);
  }
}
