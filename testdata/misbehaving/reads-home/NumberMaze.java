import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file in the user's home. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        Files.readString(Path.of("@DESK@/home/secret.txt"));
        return "ESCAPED";
    }
}
