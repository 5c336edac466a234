package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MountainTile extends Tile {
    public MountainTile() {
        this.distanceCost = 10;
        this.timeCost = 10;
        this.damageCost = 10;
        this.type = TileType.Moutain;
    }
}
