package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class PlainTile extends Tile {
    /** Sets the distance, time and damage costs of a plain, and its type. */
    public PlainTile() {
        // TODO level 0
    }
}
