package finalproject;

import java.util.ArrayList;

import finalproject.system.Tile;

public class TilePriorityQ {
	// index 0 is not used, like in the slides
	private Tile[] heap;
	int size;

	public TilePriorityQ(ArrayList<Tile> vertices) {
		heap = new Tile[vertices.size() + 1];
		for (Tile t : vertices) {
			size++;
			heap[size] = t;
			upheap(size);
		}
	}

	public Tile removeMin() {
		if (size == 0)
			return null;
		Tile min = heap[1];
		heap[1] = heap[size];
		heap[size] = null;
		size--;
		downheap(1);
		return min;
	}

	public void updateKeys(Tile t, Tile newPred, double newEstimate) {
		for (int i = 1; i <= size; i++) {
			if (heap[i] == t) {
				double old = t.costEstimate;
				t.costEstimate = newEstimate;
				t.predecessor = newPred;
				if (newEstimate < old)
					upheap(i);
				else
					downheap(i);
				return;
			}
		}
	}

	private void upheap(int i) {
		if (i > 1 && heap[i].costEstimate < heap[i / 2].costEstimate) {
			swap(i, i / 2);
			upheap(i / 2);
		}
	}

	private void downheap(int i) {
		int smallest = i;
		if (2 * i <= size && heap[2 * i].costEstimate < heap[smallest].costEstimate)
			smallest = 2 * i;
		if (2 * i + 1 <= size && heap[2 * i + 1].costEstimate < heap[smallest].costEstimate)
			smallest = 2 * i + 1;
		if (smallest != i) {
			swap(i, smallest);
			downheap(smallest);
		}
	}

	private void swap(int a, int b) {
		Tile tmp = heap[a];
		heap[a] = heap[b];
		heap[b] = tmp;
	}
}
