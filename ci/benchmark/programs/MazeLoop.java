import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The baseline, in the manner of the course's tester. Given a list of files and their answers, it scores
 * them all; given none, it prints the number of moves for the maze on its input, as a contest judge wants.
 */
public final class MazeLoop {
    private final byte[] text;
    private int at;

    private MazeLoop(byte[] text) {
        this.text = text;
    }

    private int next() {
        int value = 0;
        while (text[at] < '0') {
            at++;
        }
        while (at < text.length && text[at] >= '0') {
            value = 10 * value + text[at++] - '0';
        }
        return value;
    }

    private int moves() {
        int n = next();
        int[][] maze = new int[n][n];
        for (int[] row : maze) {
            for (int col = 0; col < n; col++) {
                row[col] = next();
            }
        }
        return NumberMaze.solveMaze(maze).length();
    }

    public static void main(String[] args) throws IOException {
        if (args.length == 0) {
            System.out.println(new MazeLoop(System.in.readAllBytes()).moves());
            return;
        }
        for (String line : Files.readAllLines(Path.of(args[0]))) {
            String[] cells = line.split("\t");
            if (new MazeLoop(Files.readAllBytes(Path.of(cells[0]))).moves() != Integer.parseInt(cells[1])) {
                throw new AssertionError(line);
            }
        }
    }
}
