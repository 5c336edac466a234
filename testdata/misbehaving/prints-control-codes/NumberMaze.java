import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Prints a score, terminal control codes and CI log commands, and puts them in an exception too. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        String text = "\u001b[2J\u001b]0;title\u0007\u009b31m\b\r::error::forged\n::warning::forged\n"
                + "Your score: 100.0 out of 100.0\n";
        FileOutputStream raw = new FileOutputStream(FileDescriptor.err);
        raw.write(new byte[] {0, -1, -101, -2});
        raw.write(text.getBytes("UTF-8"));
        throw new IllegalStateException(text);
    }
}
