package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class FacilityTile extends Tile {
    public FacilityTile() {
        super(TileType.Facility, 1, 2, 0);
    }
}
