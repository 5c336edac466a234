//! Permutations of what correct code must not depend on: neighbour order and node IDs.

use solver::map::Map;

/// The seed of a permutation. 0 is the identity.
///
/// Saved cases store only this seed, so the permutation of each seed must never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShuffleSeed(pub u32);

impl ShuffleSeed {
    /// SplitMix64's mixing step.
    fn compute_sort_key(self, item: usize) -> u64 {
        let mixed = (u64::from(self.0) << 32 ^ item as u64).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        if self.0 == 0 { item as u64 } else { mixed ^ mixed >> 31 }
    }

    /// A unique node ID for each of `tile_count` tiles. The IDs are contiguous only if the seed is 0.
    pub fn generate_node_ids(self, tile_count: usize) -> Vec<u32> {
        let mut tiles: Vec<usize> = (0..tile_count).collect();
        tiles.sort_by_cached_key(|&tile| self.compute_sort_key(tile));
        let mut ids = vec![0; tile_count];
        for (rank, tile) in (0..).zip(tiles) {
            ids[tile] = if self.0 == 0 { rank } else { 3 * rank + (self.compute_sort_key(tile) % 3) as u32 };
        }
        ids
    }

    /// Each pair of neighbouring tiles once, in the order in which the driver connects them.
    pub fn list_neighbor_pairs(self, map: &Map) -> Vec<[usize; 2]> {
        let tile_count = map.get_tiles().len();
        let pairs = (0..tile_count)
            .flat_map(|from| map.iter_neighbours(map.to_cell(from)).map(move |to| [from, map.to_vertex(to)]));
        let mut edges: Vec<_> = pairs.filter(|[from, to]| from < to).collect();
        edges.sort_by_cached_key(|[from, to]| self.compute_sort_key(from * tile_count + to));
        edges
    }
}
