/** Starts a process, and does not wait for it. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        new ProcessBuilder("/bin/sleep", "60").start();
        return "ESCAPED";
    }
}
