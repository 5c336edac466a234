package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MetroTile extends Tile {
    public double metroTimeCost = 100;
    public double metroDistanceCost = 100;
    public double metroCommuteFactor = 0.2;

    /** Sets the distance, time and damage costs of walking into a metro, and its type. */
    public MetroTile() {
        // TODO level 0
    }

    /** If node is a metro, sets metroTimeCost and metroDistanceCost to the costs of a ride between the two. */
    public void fixMetro(Tile node) {
        // TODO level 7
    }
}
