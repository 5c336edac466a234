package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class ZombieInfectedRuinTile extends Tile {
    public ZombieInfectedRuinTile() {
        super(TileType.ZombieInfectedRuin, 1, 3, 5);
    }
}
