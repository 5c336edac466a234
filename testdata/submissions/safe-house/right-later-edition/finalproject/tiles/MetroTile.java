package finalproject.tiles;

import finalproject.system.Tile;
import finalproject.system.TileType;

public class MetroTile extends Tile {
	public double metroTimeCost = 100;
	public double metroDistanceCost = 100;
	public double metroCommuteFactor = 0.2;

	public MetroTile() {
		super(1, 1, 2);
		type = TileType.Metro;
	}

	public void fixMetro(Tile node) {
		if (node.getTileType() == TileType.Metro) {
			double dx = Math.abs(xCoord - node.xCoord);
			double dy = Math.abs(yCoord - node.yCoord);
			this.metroTimeCost = (dx + dy) * metroCommuteFactor;
			this.metroDistanceCost = (dx + dy) / metroCommuteFactor;
		}
	}
}
