import java.util.*;

public class NumberMaze
{
    static class Step
    {
        int r, c;
        char dir;
        Step prev;

        Step(int r, int c, char dir, Step prev)
        {
            this.r = r;
            this.c = c;
            this.dir = dir;
            this.prev = prev;
        }
    }

    static HashSet<String> visited = new HashSet<>();

    static String key(int r, int c)
    {
        return r + "," + c;
    }

    public static String solveMaze(int[][] maze)
    {
        int last = maze.length - 1;
        Queue<Step> q = new LinkedList<>();
        q.add(new Step(0, 0, '-', null));
        visited.add(key(0, 0));

        while (!q.isEmpty())
        {
            Step s = q.remove();
            if (s.r == last && s.c == last)
            {
                StringBuilder sb = new StringBuilder();
                for (; s.prev != null; s = s.prev)
                    sb.append(s.dir);
                return sb.reverse().toString();
            }
            int k = maze[s.r][s.c];
            if (k <= last - s.r && visited.add(key(s.r + k, s.c)))
                q.add(new Step(s.r + k, s.c, 'D', s));
            if (k <= last - s.c && visited.add(key(s.r, s.c + k)))
                q.add(new Step(s.r, s.c + k, 'R', s));
            if (k <= s.r && visited.add(key(s.r - k, s.c)))
                q.add(new Step(s.r - k, s.c, 'U', s));
            if (k <= s.c && visited.add(key(s.r, s.c - k)))
                q.add(new Step(s.r, s.c - k, 'L', s));
        }
        return "";
    }
}
