package finalproject;

import finalproject.system.Tile;

public class ShortestPath extends PathFindingService {
    /** Prepares to find routes of least distance on the map around start. */
    public ShortestPath(Tile start) {
        super(start);
        generateGraph();
    }

    // Sets g to the graph of the walkable tiles that can be reached from source.
    // An edge weighs the distance cost of the tile that it enters, or of the ride between two metros.
    @Override
    public void generateGraph() {
        // TODO level 4, and level 7 for metros
    }
}
