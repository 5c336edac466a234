package finalproject.system;

import java.util.ArrayList;

public abstract class Tile extends TileComponent {
    public double distanceCost;
    public double timeCost;
    public double damageCost;

    // used by Dijkstra
    public double costEstimate;
    public Tile predecessor;

    public boolean isStart = false;
    public boolean isDestination = false;

    public int xCoord;
    public int yCoord;
    public int nodeID;

    public ArrayList<Tile> neighbors = new ArrayList<Tile>();

    public Tile() {
        onMouseClickedProperty().set(e -> {
            if (StateManager.getInstance().isInWaypointSelection.get())
                StateManager.getInstance().controller.addWaypoint(this);
        });
    }

    public Tile(double distance, double time, double damage) {
        this();
        this.distanceCost = distance;
        this.timeCost = time;
        this.damageCost = damage;
    }

    @Override
    public void initComponent(int x, int y, int width, int height) {
        super.initComponent(x, y, width, height);
        if (isStart) setText("Start");
        if (isDestination) setText("Safe house");
    }

    public void addNeighbor(Tile t) {
        if (!neighbors.contains(t)) neighbors.add(t);
        if (!t.neighbors.contains(this)) t.neighbors.add(this);
    }

    public boolean isWalkable() {
        return distanceCost < 100 && timeCost < 100 && damageCost < 100;
    }

    public void setNodeID(int id) {
        nodeID = id;
    }

    public int getNodeID() {
        return nodeID;
    }

    public void graphCoord(int x, int y) {
        xCoord = x;
        yCoord = y;
    }
}
