import java.util.concurrent.locks.LockSupport;

/** Starts a thousand threads. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        for (int i = 0; i < 1000; i++) {
            new Thread(null, () -> LockSupport.parkNanos(30_000_000_000L), "idle", 1 << 16).start();
        }
        Thread.sleep(500);
        return "ESCAPED";
    }
}
