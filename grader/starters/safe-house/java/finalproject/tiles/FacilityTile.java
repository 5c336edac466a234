package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class FacilityTile extends Tile {
    /** Sets the distance, time and damage costs of a facility, and its type. */
    public FacilityTile() {
        // TODO level 0
    }
}
