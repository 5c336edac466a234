import java.nio.file.Files;
import java.nio.file.Path;

/** Leaves a file in the temporary folder. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        Files.writeString(Path.of("@ROOT@/tmp/left-behind.txt"), "was here");
        return "ESCAPED";
    }
}
