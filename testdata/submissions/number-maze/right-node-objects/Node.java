/** A square of the maze and how we got to it. */
public class Node {
    final int row;
    final int col;
    final char move;
    final Node parent;

    Node(int row, int col, char move, Node parent) {
        this.row = row;
        this.col = col;
        this.move = move;
        this.parent = parent;
    }
}
