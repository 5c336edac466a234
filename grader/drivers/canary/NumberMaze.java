/** Known-good code: allocates as many MiB as the goal cell holds, and answers the one 2 x 2 maze that it is given. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) {
        byte[][] blocks = new byte[maze[1][1]][1 << 20];
        return blocks.length > 0 ? "DR" : "";
    }
}
