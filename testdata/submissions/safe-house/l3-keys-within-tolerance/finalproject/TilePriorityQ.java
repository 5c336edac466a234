package finalproject;

import java.util.ArrayList;
import java.util.HashMap;

import finalproject.system.Tile;

public class TilePriorityQ {
    // min heap, the children of i are 2i+1 and 2i+2
    private ArrayList<Tile> heap = new ArrayList<>();
    // where each tile is in the heap
    private HashMap<Tile, Integer> position = new HashMap<>();

    public TilePriorityQ(ArrayList<Tile> vertices) {
        for (Tile t : vertices) {
            position.put(t, heap.size());
            heap.add(t);
        }
        for (int i = heap.size() / 2 - 1; i >= 0; i--) {
            downHeap(i);
        }
    }

    public boolean isEmpty() {
        return heap.isEmpty();
    }

    public Tile removeMin() {
        if (heap.isEmpty()) {
            return null;
        }
        swap(0, heap.size() - 1);
        Tile min = heap.remove(heap.size() - 1);
        position.remove(min);
        downHeap(0);
        return min;
    }

    public void updateKeys(Tile t, Tile newPred, double newEstimate) {
        if (!position.containsKey(t)) {
            return;
        }
        t.predecessor = newPred;
        t.costEstimate = newEstimate;
        upHeap(position.get(t));
        downHeap(position.get(t));
    }

    private void upHeap(int i) {
        while (i > 0 && less(i, (i - 1) / 2)) {
            swap(i, (i - 1) / 2);
            i = (i - 1) / 2;
        }
    }

    private void downHeap(int i) {
        while (2 * i + 1 < heap.size()) {
            int child = 2 * i + 1;
            if (child + 1 < heap.size() && less(child + 1, child)) {
                child++;
            }
            if (!less(child, i)) {
                break;
            }
            swap(i, child);
            i = child;
        }
    }

    private boolean less(int i, int j) {
        return heap.get(i).costEstimate < heap.get(j).costEstimate - 1e-6;
    }

    private void swap(int i, int j) {
        Tile a = heap.get(i);
        Tile b = heap.get(j);
        heap.set(i, b);
        heap.set(j, a);
        position.put(b, i);
        position.put(a, j);
    }
}
