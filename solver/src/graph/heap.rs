//! A binary min-heap whose keys can be changed.

const ABSENT: u32 = u32::MAX;

/// Holds each of the items `0..capacity` at most once. Every operation takes O(log n).
#[derive(Clone, Debug)]
pub struct IndexedHeap<Key> {
    entries: Vec<(Key, u32)>,
    /// The index in `entries` of each item, or `ABSENT`.
    positions: Vec<u32>,
}

impl<Key: Copy + Ord> IndexedHeap<Key> {
    /// An empty heap.
    pub fn new(capacity: usize) -> Self {
        Self { entries: Vec::with_capacity(capacity.min(256)), positions: vec![ABSENT; capacity] }
    }

    /// Inserts `item`, or decreases or increases its key.
    pub fn set(&mut self, item: usize, key: Key) {
        let entry = (key, item as u32);
        match self.positions[item] {
            ABSENT => {
                self.entries.push(entry);
                self.sift_up(self.entries.len() - 1, entry);
            }
            index if key < self.entries[index as usize].0 => self.sift_up(index as usize, entry),
            index => self.sift_down(index as usize, entry),
        }
    }

    /// Removes and returns an item with the minimum key.
    pub fn pop(&mut self) -> Option<(usize, Key)> {
        let (key, item) = *self.entries.first()?;
        let last = self.entries.pop()?;
        if !self.entries.is_empty() {
            self.sift_down(0, last);
        }
        self.positions[item as usize] = ABSENT;
        Some((item as usize, key))
    }

    fn store_entry(&mut self, index: usize, entry: (Key, u32)) {
        self.entries[index] = entry;
        self.positions[entry.1 as usize] = index as u32;
    }

    fn sift_up(&mut self, mut index: usize, entry: (Key, u32)) {
        while index > 0 && entry.0 < self.entries[(index - 1) / 2].0 {
            self.store_entry(index, self.entries[(index - 1) / 2]);
            index = (index - 1) / 2;
        }
        self.store_entry(index, entry);
    }

    fn sift_down(&mut self, mut index: usize, entry: (Key, u32)) {
        while let Some(left) = self.entries.get(2 * index + 1) {
            let takes_right = self.entries.get(2 * index + 2).is_some_and(|right| right.0 < left.0);
            let child = 2 * index + 1 + usize::from(takes_right);
            if entry.0 <= self.entries[child].0 {
                break;
            }
            self.store_entry(index, self.entries[child]);
            index = child;
        }
        self.store_entry(index, entry);
    }
}
