import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Prints 16 MB, past the driver's own cap. */
public class NumberMaze {
    public static String solveMaze(int[][] maze) throws Exception {
        FileOutputStream raw = new FileOutputStream(FileDescriptor.out);
        raw.write("first words\n".getBytes());
        byte[] block = "flood, flood...\n".repeat(4096).getBytes();
        for (int i = 0; i < 256; i++) {
            raw.write(block);
        }
        raw.write("last words\n".getBytes());
        return "wrong";
    }
}
