import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;

/** Reads and writes serialised mazes, so the tests can compare the format with a real JVM's. */
public final class MazeStream {
    private MazeStream() {}

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        if (args[0].equals("read")) {
            System.out.print(Arrays.deepToString((int[][]) new ObjectInputStream(System.in).readObject()));
            return;
        }
        int[] first = {2, 1, Integer.MAX_VALUE};
        int[] last = args[0].equals("write-shared-row") ? first : first.clone();
        try (ObjectOutputStream out = new ObjectOutputStream(System.out)) {
            out.writeObject(new int[][] {first, {0, 300, 1}, last});
        }
    }
}
