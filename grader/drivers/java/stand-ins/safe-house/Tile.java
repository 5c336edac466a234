package finalproject.system;

import java.util.ArrayList;

/**
 * The tile for submissions that bring no {@code Tile.java}. Like the course's, it has no {@code equals}
 * or {@code hashCode}: tiles are known by identity.
 */
public abstract class Tile extends TileComponent {
    private static final double IMPASSABLE = 100;

    public double distanceCost;
    public double timeCost;
    public double damageCost;

    public double costEstimate;
    public Tile predecessor;

    public boolean isStart;
    public boolean isDestination;

    /** The row. */
    public int xCoord;
    /** The column. */
    public int yCoord;
    public int nodeID;

    // One list under the names of both editions. Not final, since students assign to them.
    public ArrayList<Tile> neighbors = new ArrayList<>();
    public ArrayList<Tile> adjacentTiles = neighbors;

    public Tile() {}

    public Tile(double distance, double time, double damage) {
        distanceCost = distance;
        timeCost = time;
        damageCost = damage;
    }

    /** Joins the two tiles both ways. Joining them again changes nothing. */
    public void addNeighbor(Tile other) {
        link(other);
        other.link(this);
    }

    // The two names part ways when a student's constructor assigns a new list to one of them.
    private void link(Tile other) {
        if (!neighbors.contains(other)) {
            neighbors.add(other);
        }
        if (!adjacentTiles.contains(other)) {
            adjacentTiles.add(other);
        }
    }

    public boolean isWalkable() {
        return distanceCost < IMPASSABLE && timeCost < IMPASSABLE && damageCost < IMPASSABLE;
    }

    public void setNodeID(int id) {
        nodeID = id;
    }

    public int getNodeID() {
        return nodeID;
    }

    public void graphCoord(int row, int column) {
        xCoord = row;
        yCoord = column;
    }
}
