//! Random chordless cycles in a grid: two cells of the cycle are adjacent only if they are consecutive.

use crate::seed::SeededRng;
use rand::RngExt;
use solver::Cell;

/// Bounds the search, since a small grid holds no cycle of the requested length.
const MAX_STEPS_PER_CELL: usize = 100;

/// Grows a cycle towards `length` cells in a grid of `side` × `side` cells. `side` must be at least 3.
pub fn generate_cycle(rng: &mut SeededRng, side: usize, length: usize) -> Vec<Cell> {
    // A border of one cell keeps the neighbours of every cell in bounds.
    let width = side + 2;
    let center = (side / 2 + 1) * (width + 1);
    let (top, bottom) = (center - width, center + width);
    let mut cycle = vec![top - 1, top, top + 1, center + 1, bottom + 1, bottom, bottom - 1, center - 1];
    let mut is_occupied = vec![false; width * width];
    cycle.iter().for_each(|&cell| is_occupied[cell] = true);
    for _ in 0..MAX_STEPS_PER_CELL * length {
        if cycle.len() + 2 > length {
            break;
        }
        let index = rng.random_range(0..cycle.len());
        let [previous, current, next] =
            [cycle.len() - 1, 0, 1].map(|offset| cycle[(index + offset) % cycle.len()]);
        let is_free = |cell: usize, neighbor_count: usize| {
            (1..=side).contains(&(cell / width))
                && (1..=side).contains(&(cell % width))
                && !is_occupied[cell]
                && [cell - 1, cell + 1, cell - width, cell + width]
                    .iter()
                    .filter(|&&other| is_occupied[other])
                    .count()
                    == neighbor_count
        };
        // A straight segment is displaced sideways, which adds two cells. A corner is reflected.
        let replacement: &[usize] = if previous + next == 2 * current {
            let (offset, is_positive) =
                (if next.abs_diff(current) == 1 { width } else { 1 }, rng.random_bool(0.5));
            &[previous, current, next].map(|cell| if is_positive { cell + offset } else { cell - offset })
        } else {
            &[previous + next - current]
        };
        if replacement.iter().all(|&cell| is_free(cell, if replacement.len() == 1 { 2 } else { 1 })) {
            is_occupied[current] = false;
            replacement.iter().for_each(|&cell| is_occupied[cell] = true);
            cycle.splice(index..=index, replacement.iter().copied());
        }
    }
    cycle.into_iter().map(|cell| Cell::new(cell / width - 1, cell % width - 1)).collect()
}
