//! Mutations of a choice sequence. They know nothing of the values that the choices become.

use super::Recipe;
use super::candidate::Candidate;
use super::choices::Draw;
use crate::seed::SeededRng;
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

/// The first draws of a generator usually set its global parameters, such as a density.
const HEADER_LENGTH: usize = 4;
const MAX_BLOCK_LENGTH: usize = 8;

/// Applies `edit_count` random edits to the choices of `parent`.
pub(super) fn mutate_candidate(
    parent: &Candidate,
    edit_count: usize,
    sizes: &RangeInclusive<usize>,
    rng: &mut SeededRng,
) -> Recipe {
    let mut draws = parent.draws.clone();
    let mut size = parent.recipe.size;
    if draws.is_empty() || rng.random_ratio(1, 40) {
        size = if rng.random() { size + 1 } else { size.saturating_sub(1) };
    } else {
        for _ in 0..edit_count {
            edit_draws(&mut draws, rng);
        }
    }
    Recipe {
        size: size.clamp(*sizes.start(), *sizes.end()),
        choices: draws.iter().map(|draw| draw.value).collect(),
        tail_seed: Some(rng.random()),
    }
}

/// Sets every draw that has the most common range to 0, to 1 and to its maximum. That yields cases which are too
/// improbable to sample or to breed, such as a grid without walls or with one value.
pub(super) fn list_uniform_recipes(parent: &Candidate) -> Vec<Recipe> {
    let mut counts = BTreeMap::new();
    parent.draws.iter().for_each(|draw| *counts.entry(draw.max).or_insert(0_usize) += 1);
    let Some((max, _)) = counts.into_iter().max_by_key(|&(_, count)| count) else { return Vec::new() };
    let create_recipe = |value| Recipe {
        size: parent.recipe.size,
        choices: parent.draws.iter().map(|draw| if draw.max == max { value } else { draw.value }).collect(),
        tail_seed: parent.recipe.tail_seed,
    };
    BTreeSet::from([0, max.min(1), max]).into_iter().map(create_recipe).collect()
}

fn edit_draws(draws: &mut [Draw], rng: &mut SeededRng) {
    let length = draws.len();
    let index = match rng.random_range(0..32) {
        0 => rng.random_range(0..length.min(HEADER_LENGTH)),
        // The last draws often choose the start and the goal.
        1 => length - 1 - rng.random_range(0..length.min(HEADER_LENGTH)),
        _ => rng.random_range(0..length),
    };
    let other = rng.random_range(0..length);
    let block_length = rng.random_range(2..=MAX_BLOCK_LENGTH).min(length - index.max(other));
    let Draw { value, max } = draws[index];
    match rng.random_range(0..16) {
        0 => draws[index].value = 0,
        1 => draws[index].value = max,
        2..=4 => {
            // The scale is log-uniform, so that a float is adjusted both coarsely and finely.
            let max_step = (max >> rng.random_range(2..12_u32)).max(1);
            let step = rng.random_range(1..=max_step);
            draws[index].value =
                if rng.random() { value.saturating_add(step).min(max) } else { value.saturating_sub(step) };
        }
        5 | 6 if draws[other].max == max => draws.swap(index, other),
        7 if draws[other].max == max => draws[index] = draws[other],
        8 => draws.copy_within(other..other + block_length, index),
        9 => draws[index..index + block_length]
            .iter_mut()
            .for_each(|draw| draw.value = rng.random_range(0..=draw.max)),
        _ if max > 0 => {
            let new_value = rng.random_range(0..max);
            draws[index].value = new_value + u64::from(new_value >= value);
        }
        _ => {}
    }
}
