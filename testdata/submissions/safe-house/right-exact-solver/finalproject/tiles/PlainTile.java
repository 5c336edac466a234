package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class PlainTile extends Tile {
    public PlainTile() {
        super(TileType.Plain, 3, 1, 0);
    }
}
