//! Dijkstra's algorithm for a map without a metro pair, where all steps into a tile have equal cost.
//!
//! The first settled neighbour is then the optimal predecessor, so no key is ever decreased. Costs are small
//! integers, so the queue is a circular bucket queue, and a tile's state fits in one byte.

use super::cost::Metric;
use super::grid::Map;
use super::tile::{IMPASSABLE, Tile};
use crate::cell::Cell;
use std::hint::select_unpredictable;

/// A state below [`IMPASSABLE`] is the cost of an undiscovered tile. A discovered tile's state is this value
/// plus the direction in which it was entered.
const DISCOVERED: u8 = 128;

/// Appends a minimum-cost route to `to`, excluding `from`, to `route`. Returns `None` if `to` is unreachable.
pub fn append_walking_route(
    map: &Map,
    metric: Metric,
    from: Cell,
    to: Cell,
    route: &mut Vec<Cell>,
) -> Option<()> {
    // A border of impassable sentinel tiles replaces bounds checks.
    let width = map.column_count() + 1;
    let to_index = |cell: Cell| (cell.row + 1) * width + cell.col;
    let offsets = [width, 1, width.wrapping_neg(), 1usize.wrapping_neg()];
    let costs = Tile::ALL.map(|tile| map.get_cost_table().get_cost(tile, metric));
    let mut states = vec![IMPASSABLE; (map.row_count() + 2) * width];
    for (row, tiles) in
        states.chunks_exact_mut(width).skip(1).zip(map.get_tiles().chunks_exact(map.column_count()))
    {
        row.iter_mut().zip(tiles).for_each(|(state, &tile)| *state = costs[tile as usize]);
    }

    let max_cost = costs.into_iter().filter(|&cost| cost < IMPASSABLE).max().map_or(0, usize::from);
    let mask = (max_cost + 1).next_power_of_two() - 1;
    let mut buckets: Vec<Vec<u32>> = (0..=mask).map(|_| Vec::with_capacity(2 * width)).collect();
    let mut discovered = Vec::new();
    let (mut bucket_index, mut queued_count) = (0, 1);
    buckets[0].push(to_index(from) as u32);
    states[to_index(from)] = DISCOVERED;
    while states[to_index(to)] < DISCOVERED {
        if queued_count == 0 {
            return None;
        }
        while buckets[bucket_index].is_empty() {
            bucket_index = (bucket_index + 1) & mask;
        }
        discovered.resize(discovered.len().max(4 * buckets[bucket_index].len()), 0);
        let mut discovered_count = 0;
        // Whether a neighbour is undiscovered is unpredictable, so this loop is branchless.
        for &index in &buckets[bucket_index] {
            for (direction, offset) in (DISCOVERED..).zip(offsets) {
                let next = (index as usize).wrapping_add(offset);
                let state = states[next];
                discovered[discovered_count] = (next as u32) << 8 | u32::from(state);
                discovered_count += usize::from(state < IMPASSABLE);
                states[next] = select_unpredictable(state < IMPASSABLE, direction, state);
            }
        }
        queued_count = queued_count + discovered_count - buckets[bucket_index].len();
        buckets[bucket_index].clear();
        discovered[..discovered_count]
            .iter()
            .for_each(|&entry| buckets[(bucket_index + (entry & 255) as usize) & mask].push(entry >> 8));
    }

    let (leg_start, mut cell) = (route.len(), to);
    while cell != from {
        route.push(cell);
        let (down, right) =
            [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(states[to_index(cell)] - DISCOVERED)];
        cell = Cell::new(cell.row.wrapping_add_signed(-down), cell.col.wrapping_add_signed(-right));
    }
    route[leg_start..].reverse();
    Some(())
}
