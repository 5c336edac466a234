package finalproject.system;

import java.util.ArrayList;

// I took the GUI parts out so I could test from the terminal
public abstract class Tile {
    public double distanceCost, timeCost, damageCost;
    public double costEstimate;
    public Tile predecessor;
    public boolean isStart, isDestination;
    public int xCoord, yCoord;
    public int nodeID;
    public TileType type;
    public ArrayList<Tile> neighbors = new ArrayList<>();

    // added: my slot in the priority queue
    public int heapIndex = -1;

    public Tile() {
    }

    public Tile(double distance, double time, double damage) {
        distanceCost = distance;
        timeCost = time;
        damageCost = damage;
    }

    // added
    protected Tile(TileType type, double distance, double time, double damage) {
        this(distance, time, damage);
        this.type = type;
    }

    public void addNeighbor(Tile other) {
        if (!neighbors.contains(other)) {
            neighbors.add(other);
            other.addNeighbor(this);
        }
    }

    public boolean isWalkable() {
        return Math.max(distanceCost, Math.max(timeCost, damageCost)) < 100;
    }

    public void setNodeID(int id) { nodeID = id; }

    public int getNodeID() { return nodeID; }

    public TileType getTileType() { return type; }

    public void graphCoord(int x, int y) {
        xCoord = x;
        yCoord = y;
    }

    // everything below is added

    public ArrayList<Tile> walkableNeighbors() {
        ArrayList<Tile> result = new ArrayList<>();
        for (Tile t : neighbors) {
            if (t.isWalkable()) result.add(t);
        }
        return result;
    }

    public int manhattanTo(Tile other) {
        return Math.abs(xCoord - other.xCoord) + Math.abs(yCoord - other.yCoord);
    }

    /** Cost of stepping onto this tile. MetroTile overrides these two. */
    public double distanceFrom(Tile previous) { return distanceCost; }

    public double timeFrom(Tile previous) { return timeCost; }
}
