//! Choice sequences: the recorded random draws from which a case is generated.

use crate::Seed;
use crate::seed::SeededRng;
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// A float in [0, 1) is a draw of 53 bits.
const FLOAT_STEP_COUNT: u64 = 1 << 53;

/// Everything that determines a case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    /// The `size` argument of `generate_case`.
    pub size: usize,
    /// The first draws, each as an offset from its lower bound. An offset out of range wraps around.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<u64>,
    /// Seeds the draws after `choices`. They are 0 if it is `None`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tail_seed: Option<u64>,
}

impl Recipe {
    /// Returns the recipe of the random case at `index` in the stream `name`.
    pub fn from_seed(seed: Seed, name: &str, index: usize, size: usize) -> Self {
        Self { size, choices: Vec::new(), tail_seed: Some(seed.create_rng(name, index).random()) }
    }
}

/// One recorded draw, from `0..=max`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Draw {
    pub value: u64,
    pub max: u64,
}

/// The source of randomness of `generate_case`. It replays a [`Recipe`] and records its draws.
#[derive(Debug)]
pub struct Choices {
    pub(super) size: usize,
    prefix: Vec<u64>,
    tail: Option<SeededRng>,
    pub(super) draws: Vec<Draw>,
}

impl Choices {
    /// Starts a replay of `recipe`.
    pub fn new(recipe: &Recipe) -> Self {
        Self {
            size: recipe.size,
            prefix: recipe.choices.clone(),
            tail: recipe.tail_seed.map(|seed| Seed(seed).create_rng("choices", 0)),
            draws: Vec::with_capacity(recipe.choices.len()),
        }
    }

    fn draw_offset(&mut self, max: u64) -> u64 {
        let value = match self.prefix.get(self.draws.len()) {
            Some(&value) if value <= max => value,
            Some(&value) => value % (max + 1),
            None => self.tail.as_mut().map_or(0, |rng| rng.random_range(0..=max)),
        };
        self.draws.push(Draw { value, max });
        value
    }

    /// Draws an integer from `low..=high` (`randint`), or returns `None` if `low > high`.
    pub fn draw_integer(&mut self, low: i64, high: i64) -> Option<i64> {
        (low <= high).then(|| low.wrapping_add_unsigned(self.draw_offset(high.abs_diff(low))))
    }

    /// Draws a float from [0, 1) (`random`).
    pub fn draw_float(&mut self) -> f64 {
        self.draw_offset(FLOAT_STEP_COUNT - 1) as f64 / FLOAT_STEP_COUNT as f64
    }

    /// Draws an index below `length` (`choice`), or returns `None` if `length` is 0.
    pub fn draw_index(&mut self, length: usize) -> Option<usize> {
        Some(self.draw_offset(length.checked_sub(1)? as u64) as usize)
    }

    /// Permutes `items` (`shuffle`). Draws of 0 leave the order unchanged.
    pub fn shuffle_items<T>(&mut self, items: &mut [T]) {
        for index in 0..items.len().saturating_sub(1) {
            let offset = self.draw_offset((items.len() - 1 - index) as u64);
            items.swap(index, index + offset as usize);
        }
    }

    /// Counts the draws so far.
    pub fn count_draws(&self) -> usize {
        self.draws.len()
    }

    /// Returns a recipe without a seed that reproduces the draws so far.
    pub fn to_recipe(&self) -> Recipe {
        let length = self.draws.iter().rposition(|draw| draw.value != 0).map_or(0, |index| index + 1);
        let choices = self.draws[..length].iter().map(|draw| draw.value).collect();
        Recipe { size: self.size, choices, tail_seed: None }
    }
}
