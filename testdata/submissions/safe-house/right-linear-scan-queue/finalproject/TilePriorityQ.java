package finalproject;

import java.util.ArrayList;

import finalproject.system.Tile;

public class TilePriorityQ {
    private final ArrayList<Tile> tiles;

    public TilePriorityQ(ArrayList<Tile> vertices) {
        tiles = new ArrayList<>(vertices);
    }

    public boolean isEmpty() {
        return tiles.isEmpty();
    }

    public Tile removeMin() {
        int minIndex = 0;
        for (int index = 1; index < tiles.size(); index++) {
            if (tiles.get(index).costEstimate < tiles.get(minIndex).costEstimate) {
                minIndex = index;
            }
        }
        return tiles.isEmpty() ? null : tiles.remove(minIndex);
    }

    public void updateKeys(Tile t, Tile newPred, double newEstimate) {
        if (tiles.contains(t)) {
            t.predecessor = newPred;
            t.costEstimate = newEstimate;
        }
    }
}
