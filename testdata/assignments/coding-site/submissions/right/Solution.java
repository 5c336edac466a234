class Solution {
    public int shortestPath(char[][] maze, char wall) {
        return new String(maze[0]).indexOf(wall) >= 0 ? -1 : maze[0].length - 1;
    }
}
