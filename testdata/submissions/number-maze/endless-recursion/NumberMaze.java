public class NumberMaze {
    public static String solveMaze(int[][] maze) {
        String path = search(maze, 0, 0);
        return path == null ? "" : path;
    }

    static String search(int[][] maze, int r, int c) {
        int n = maze.length;
        if (r < 0 || c < 0 || r >= n || c >= n) return null;
        if (r == n - 1 && c == n - 1) return "";
        int k = maze[r][c];
        String rest;
        if ((rest = search(maze, r + k, c)) != null) return "D" + rest;
        if ((rest = search(maze, r, c + k)) != null) return "R" + rest;
        if ((rest = search(maze, r - k, c)) != null) return "U" + rest;
        if ((rest = search(maze, r, c - k)) != null) return "L" + rest;
        return null;
    }
}
