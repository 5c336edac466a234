package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MetroTile extends Tile {
    public double metroTimeCost = 100;
    public double metroDistanceCost = 100;
    public double metroCommuteFactor = 0.2;

    public MetroTile() {
        this.distanceCost = 1;
        this.timeCost = 1;
        this.damageCost = 2;
        this.type = TileType.Metro;
    }

    // level 7: cost of the ride between this station and the other one
    public void fixMetro(Tile node) {
        if (!(node instanceof MetroTile)) {
            return;
        }
        int manhattan = Math.abs(this.xCoord - node.xCoord) + Math.abs(this.yCoord - node.yCoord);
        metroTimeCost = manhattan / metroCommuteFactor;
        metroDistanceCost = manhattan * metroCommuteFactor;
    }
}
