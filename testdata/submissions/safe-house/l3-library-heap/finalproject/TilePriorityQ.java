package finalproject;

import java.util.ArrayList;
import java.util.PriorityQueue;

import finalproject.system.Tile;

public class TilePriorityQ {
    private PriorityQueue<Tile> heap = new PriorityQueue<>((a, b) -> Double.compare(a.costEstimate, b.costEstimate));

    public TilePriorityQ(ArrayList<Tile> vertices) {
        heap.addAll(vertices);
    }

    public boolean isEmpty() {
        return heap.isEmpty();
    }

    public Tile removeMin() {
        return heap.poll();
    }

    public void updateKeys(Tile t, Tile newPred, double newEstimate) {
        if (heap.remove(t)) {
            t.predecessor = newPred;
            t.costEstimate = newEstimate;
            heap.add(t);
        }
    }
}
