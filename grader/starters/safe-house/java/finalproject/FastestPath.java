package finalproject;

import finalproject.system.Tile;

public class FastestPath extends PathFindingService {
    /** Prepares to find routes of least time on the map around start. */
    public FastestPath(Tile start) {
        super(start);
        generateGraph();
    }

    // Sets g to the graph of the walkable tiles that can be reached from source.
    // An edge weighs the time cost of the tile that it enters, or of the ride between two metros.
    @Override
    public void generateGraph() {
        // TODO level 6, and level 7 for metros
    }
}
