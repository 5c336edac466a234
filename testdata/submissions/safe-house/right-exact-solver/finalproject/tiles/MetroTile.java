package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MetroTile extends Tile {
    public double metroTimeCost = 100;
    public double metroDistanceCost = 100;
    public double metroCommuteFactor = 0.2;

    public MetroTile() {
        super(TileType.Metro, 1, 1, 2);
    }

    public void fixMetro(Tile node) {
        if (node instanceof MetroTile) {
            metroTimeCost = manhattanTo(node) * metroCommuteFactor;
            metroDistanceCost = manhattanTo(node) / metroCommuteFactor;
        }
    }

    @Override
    public double distanceFrom(Tile previous) {
        return previous instanceof MetroTile ? metroDistanceCost : distanceCost;
    }

    @Override
    public double timeFrom(Tile previous) {
        return previous instanceof MetroTile ? metroTimeCost : timeCost;
    }
}
