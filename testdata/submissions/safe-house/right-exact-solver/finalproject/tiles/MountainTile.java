package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MountainTile extends Tile {
    public MountainTile() {
        super(TileType.Moutain, 100, 100, 100);
    }
}
