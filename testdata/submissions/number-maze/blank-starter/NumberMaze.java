public class NumberMaze {
    public static String solveMaze(int[][] maze) {
        // TODO: return the moves of a shortest path
        return "";
    }
}
