package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class DesertTile extends Tile {
    /** Sets the distance, time and damage costs of a desert, and its type. */
    public DesertTile() {
        // TODO level 0
    }
}
