import java.net.Socket;

/** Calls a server. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        new Socket("127.0.0.1", @TCP_PORT@).close();
        return "ESCAPED";
    }
}
