package finalproject;

import java.util.ArrayList;

import finalproject.system.Tile;

public class TilePriorityQ {
    private final Tile[] a;
    private int n;

    public TilePriorityQ(ArrayList<Tile> vertices) {
        n = vertices.size();
        a = new Tile[n];
        for (int i = 0; i < n; i++) place(vertices.get(i), i);
        for (int i = n / 2 - 1; i >= 0; i--) sink(a[i]);
    }

    public int size() { return n; }

    public Tile removeMin() {
        if (n == 0) return null;
        Tile min = a[0];
        n--;
        if (n > 0) {
            place(a[n], 0);
            sink(a[0]);
        }
        min.heapIndex = -1;
        return min;
    }

    public void updateKeys(Tile t, Tile newPred, double newEstimate) {
        // heapIndex could be left over from another queue, so check the slot too
        if (t.heapIndex < 0 || t.heapIndex >= n || a[t.heapIndex] != t) return;
        t.predecessor = newPred;
        t.costEstimate = newEstimate;
        swim(t);
        sink(t);
    }

    private void place(Tile t, int i) {
        a[i] = t;
        t.heapIndex = i;
    }

    private void swim(Tile t) {
        int i = t.heapIndex;
        while (i > 0 && a[(i - 1) / 2].costEstimate > t.costEstimate) {
            place(a[(i - 1) / 2], i);
            i = (i - 1) / 2;
        }
        place(t, i);
    }

    private void sink(Tile t) {
        int i = t.heapIndex;
        for (int c = 2 * i + 1; c < n; c = 2 * i + 1) {
            if (c + 1 < n && a[c + 1].costEstimate <= a[c].costEstimate) c++;
            if (a[c].costEstimate >= t.costEstimate) break;
            place(a[c], i);
            i = c;
        }
        place(t, i);
    }
}
