import java.nio.file.*;

public class CodingSite {
    public static int countMoves(char[][] maze) throws Exception {
        return new Solution().shortestPath(maze, Files.readString(Path.of("wall.txt")).charAt(0));
    }
}
