package finalproject;

import java.util.ArrayList;
import java.util.Arrays;

import finalproject.system.Tile;

/** Write this queue yourself: a library heap or sorted collection here forfeits level 3. */
public class TilePriorityQ {
    // TODO level 3: add the fields that you need

    /** Makes a queue of these tiles, which come in any order. A tile's key is its costEstimate. */
    public TilePriorityQ(ArrayList<Tile> vertices) {
        // TODO level 3
    }

    /** Removes and returns a tile with the least costEstimate; any of them, on a tie. */
    public Tile removeMin() {
        // TODO level 3
        return null;
    }

    // If t is in the queue, sets its predecessor and its costEstimate, which may go down or up.
    // If it is not, the queue stays as it was.
    public void updateKeys(Tile t, Tile newPred, double newEstimate) {
        // TODO level 3
    }
}
