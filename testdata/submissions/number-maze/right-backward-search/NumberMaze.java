import java.util.LinkedList;
import java.util.Queue;

public class NumberMaze {
    /* Searching from the goal means the path comes out in the right order. */
    public static String solveMaze(int[][] maze) {
        int n = maze.length;
        int goal = n * n - 1;

        // For each cell, a linked list of the jumps that land on it.
        // A jump is numbered 4 * cell + direction + 1, and 0 ends a list.
        int[] first = new int[n * n];
        int[] next = new int[4 * n * n + 1];
        for (int r = 0; r < n; r++) {
            for (int c = 0; c < n; c++) {
                int k = maze[r][c];
                if (k == 0) continue;
                int cell = r * n + c;
                if (k <= r) link(first, next, 4 * cell + 1, cell - k * n);
                if (k < n - r) link(first, next, 4 * cell + 2, cell + k * n);
                if (k <= c) link(first, next, 4 * cell + 3, cell - k);
                if (k < n - c) link(first, next, 4 * cell + 4, cell + k);
            }
        }

        int[] toward = new int[n * n];
        char[] letter = new char[n * n];
        Queue<Integer> queue = new LinkedList<>();
        queue.add(goal);
        letter[goal] = '*';
        while (!queue.isEmpty()) {
            int cell = queue.remove();
            for (int jump = first[cell]; jump != 0; jump = next[jump]) {
                int from = (jump - 1) / 4;
                if (letter[from] == 0) {
                    letter[from] = "UDLR".charAt((jump - 1) % 4);
                    toward[from] = cell;
                    queue.add(from);
                }
            }
        }

        if (letter[0] == 0) return "";
        StringBuilder path = new StringBuilder();
        for (int cell = 0; cell != goal; cell = toward[cell]) {
            path.append(letter[cell]);
        }
        return path.toString();
    }

    private static void link(int[] first, int[] next, int jump, int target) {
        next[jump] = first[target];
        first[target] = jump;
    }
}
