//! Shrink candidates: simpler choice sequences, so that no case type needs a shrinker.

use super::{Choices, Recipe};
use std::collections::HashSet;

/// Each kind of edit is tried at no more than this many indices.
const MAX_EDIT_COUNT: usize = 64;
/// Bounds the memory of the candidates of a large case.
const MAX_TOTAL_CHOICE_COUNT: usize = 4_000_000;
/// The most draws before or after a square block for it to be treated as a grid.
const MAX_HEADER_LENGTH: usize = 8;

/// Lists recipes that are simpler than the one that `choices` has finished replaying, most aggressive first.
///
/// Each is less in the order of (size, length, choices), so repeated shrinking terminates. The
/// caller skips a recipe that `generate_case` rejects, or that yields the same case.
pub fn list_shrink_candidates(choices: &Choices, min_size: usize) -> Vec<Recipe> {
    let Recipe { size, choices: values, .. } = choices.to_recipe();
    let values = values.as_slice();
    let mut sizes = vec![min_size, min_size.midpoint(size), size.saturating_sub(1)];
    sizes.retain(|smaller| (min_size..size).contains(smaller));

    let resized = sizes.iter().map(|&smaller| (smaller, values.to_vec()));
    let cropped = list_grid_crops(choices, min_size);
    let deleted = list_blocks(values.len()).flat_map(|block| {
        // Where the size is a count of items, deleting one item's draws pairs with decrementing it.
        let smaller_size = sizes.last().filter(|_| block.len() <= 4).copied();
        let remainder = [&values[..block.start], &values[block.end..]].concat();
        smaller_size.into_iter().chain([size]).map(move |size| (size, remainder.clone()))
    });
    let zeroed = list_blocks(values.len()).map(|block| {
        let mut values = values.to_vec();
        values[block].fill(0);
        (size, values)
    });
    let nonzero_indices = (0..values.len()).filter(|&index| values[index] > 0);
    let lowered = nonzero_indices.take(4 * MAX_EDIT_COUNT).flat_map(|index| {
        // Decrementing a wide draw, such as a float, would take too many steps to matter.
        let decremented = (values[index] <= 16).then(|| values[index] - 1);
        [0, values[index] / 2].into_iter().chain(decremented).map(move |value| {
            let mut values = values.to_vec();
            values[index] = value;
            (size, values)
        })
    });

    let mut seen = HashSet::from([Recipe { size, choices: values.to_vec(), tail_seed: None }]);
    cropped
        .chain(resized)
        .chain(zeroed)
        .chain(deleted)
        .chain(lowered)
        .take((MAX_TOTAL_CHOICE_COUNT / values.len().max(1)).max(8))
        .map(|(size, choices)| Recipe { size, choices, tail_seed: None })
        .filter(|recipe| seen.insert(recipe.clone()))
        .collect()
}

/// Lists aligned blocks of a sequence, halving their length down to 1.
fn list_blocks(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let block_lengths =
        std::iter::successors(Some(length.div_ceil(2)), |&block| (block > 1).then(|| block.div_ceil(2)));
    block_lengths.filter(move |&block| block > 0 && length / block <= MAX_EDIT_COUNT).flat_map(move |block| {
        (0..length).step_by(block).map(move |start| start..(start + block).min(length))
    })
}

/// If the draws look like a `size` × `size` grid, deletes bands of rows and columns from it.
///
/// Merely lowering the size of a grid shifts every row, which loses the failure.
fn list_grid_crops(choices: &Choices, min_size: usize) -> impl Iterator<Item = (usize, Vec<u64>)> {
    let (size, draws) = (choices.size, &choices.draws);
    let cell_count = size.saturating_mul(size).max(1);
    let (stride, extra_count) = (draws.len() / cell_count, draws.len() % cell_count);
    let is_grid = stride > 0 && extra_count <= MAX_HEADER_LENGTH;
    let header_lengths =
        (0..=extra_count).rev().filter(move |&length| is_grid && (length <= 2 || length == extra_count));
    let widths =
        std::iter::successors(Some(size.saturating_sub(min_size).div_ceil(2)), |width| Some(width / 2));
    let bands = widths.take_while(|&width| width > 0).flat_map(move |width| {
        let starts = move || (0..=size - width).rev().step_by(width.max(size / 6));
        starts().flat_map(move |row| starts().map(move |column| (row..row + width, column..column + width)))
    });
    bands.flat_map(move |(rows, columns)| {
        header_lengths.clone().map(move |header_length| {
            let is_deleted = |index: usize| {
                let cell = index.checked_sub(header_length).map(|offset| offset / stride);
                cell.is_some_and(|cell| {
                    cell < cell_count && (rows.contains(&(cell / size)) || columns.contains(&(cell % size)))
                })
            };
            let kept = (0..draws.len()).filter(|&index| !is_deleted(index));
            (size - rows.len(), kept.map(|index| draws[index].value).collect())
        })
    })
}
