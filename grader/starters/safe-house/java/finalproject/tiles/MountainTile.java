package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MountainTile extends Tile {
    /** Sets the distance, time and damage costs of a mountain, and its type. */
    public MountainTile() {
        // TODO level 0
    }
}
