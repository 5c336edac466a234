package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class ZombieInfectedRuinTile extends Tile {
    /** Sets the distance, time and damage costs of a zombie-infected ruin, and its type. */
    public ZombieInfectedRuinTile() {
        // TODO level 0
    }
}
