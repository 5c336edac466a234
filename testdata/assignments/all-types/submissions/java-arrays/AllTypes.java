import java.util.*;

public class AllTypes {
    record Result(List<int[]> path, double cost) {}

    public static Result findPath(int count, double stepCost, String name, int[] start, int[][] heights, char[][] walls, String[][] groups, int[][] cells) {
        int length = count + name.length() + heights[1][0] + (walls[0][1] == '#' ? 1 : 0) + groups[1][0].length() + cells[0][1];
        List<int[]> path = new ArrayList<>();
        for (int index = 0; index <= length; index++) path.add(new int[] {start[0], start[1] + index});
        return new Result(path, length * stepCost);
    }
}
