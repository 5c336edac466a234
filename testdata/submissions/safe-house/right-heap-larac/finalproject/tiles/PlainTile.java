package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class PlainTile extends Tile {
    public PlainTile() {
        this.distanceCost = 3;
        this.timeCost = 1;
        this.damageCost = 0;
        this.type = TileType.Plain;
    }
}
