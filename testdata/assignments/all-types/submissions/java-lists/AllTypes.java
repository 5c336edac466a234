import java.util.*;

public class AllTypes {
    record Cell(int row, int column) {}

    record Route(Cell[] cells, float cost) {}

    static Optional<Route> findPath(long count, double stepCost, String name, List<Integer> start, List<List<Integer>> heights, String[] walls, List<List<String>> groups, List<int[]> cells) {
        int length = (int) count + name.length() + heights.get(1).get(0) + (walls[0].charAt(1) == '#' ? 1 : 0) + groups.get(1).get(0).length() + cells.get(0)[1];
        Cell[] path = new Cell[length + 1];
        Arrays.setAll(path, index -> new Cell(start.get(0), start.get(1) + index));
        return Optional.of(new Route(path, (float) (length * stepCost)));
    }
}
