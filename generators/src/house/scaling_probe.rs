//! Counts, without a clock, how many keys one operation of a student's queue depends on.
//!
//! Each trial overwrites one tile's `costEstimate` for the duration of one operation, then restores it and
//! empties the queue. A heap compares O(log n) keys, so the removal order almost never changes. A scan, a sort
//! or a rebuild compares every key, so the order changes in every trial.

use super::keywords::KeywordParser;
use super::queue_script::{QueueScript, QueueStep, QueueTarget};
use super::shuffle::ShuffleSeed;
use crate::dat::{DatError, Line};
use crate::seed::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;
use std::fmt;

const OPERATION_NAMES: [(QueueTarget, &str); 3] =
    [(QueueTarget::Remove, "remove"), (QueueTarget::Lower, "lower"), (QueueTarget::Raise, "raise")];
/// The removals before the probed operation, so that a lazily built heap has been built.
const WARM_UP_REMOVAL_COUNT: usize = 4;

/// The trials of one operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScalingProbe {
    /// `Remove`, `Lower` or `Raise`.
    pub operation: QueueTarget,
    /// Determines the keys and the overwritten tiles.
    pub seed: u32,
}

/// A temporary value of a tile's `costEstimate`, which is set without `updateKeys`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the field names are self-explanatory")]
pub struct KeyOverride {
    pub step_index: usize,
    pub tile: usize,
    pub key: f64,
}

impl ScalingProbe {
    /// The size of each trial's queue.
    pub const TILE_COUNT: usize = 128;
    /// The number of trials that override a key.
    pub const TRIAL_COUNT: usize = 12;

    /// Generates the probe at `index`; the indices cycle through the operations.
    pub fn generate(seed: Seed, index: usize) -> Self {
        let operation = OPERATION_NAMES[index % OPERATION_NAMES.len()].0;
        Self { operation, seed: seed.create_rng("scaling", index).random() }
    }

    /// The script and the override of the trial at `index`.
    pub fn generate_trial(self, index: usize) -> (QueueScript, KeyOverride) {
        let mut rng = Seed(self.seed.into()).create_rng("scaling-trial", index);
        let mut tiles_by_key: Vec<usize> = (0..Self::TILE_COUNT).collect();
        tiles_by_key.shuffle(&mut rng);
        let mut keys = vec![0.0; Self::TILE_COUNT];
        (10..).zip(&tiles_by_key).for_each(|(key, &tile)| keys[tile] = f64::from(key));
        let create_update = |rank: usize, key| QueueStep::Update {
            tile: tiles_by_key[rank],
            predecessor: tiles_by_key[0],
            key,
        };
        let (update, override_key) = match self.operation {
            QueueTarget::Lower => (Some(create_update(Self::TILE_COUNT - 1, 5.0)), 1.0),
            QueueTarget::Raise => (Some(create_update(WARM_UP_REMOVAL_COUNT, 500.0)), 900.0),
            _ => (None, 1.0),
        };
        let mut steps = vec![QueueStep::Remove; Self::TILE_COUNT];
        steps.splice(WARM_UP_REMOVAL_COUNT..WARM_UP_REMOVAL_COUNT, update);
        // A tile with a median key is deep in a heap, and in the middle of a sorted list.
        let tile = tiles_by_key[rng.random_range(Self::TILE_COUNT / 2..Self::TILE_COUNT * 3 / 4)];
        (
            QueueScript {
                keys,
                queued: Self::TILE_COUNT,
                second_keys: Vec::new(),
                ids: ShuffleSeed(0),
                steps,
            },
            KeyOverride { step_index: WARM_UP_REMOVAL_COUNT, tile, key: override_key },
        )
    }

    pub(super) fn parse_lines(lines: &[Line]) -> Result<Self, DatError> {
        if let Some(extra_line) = lines.get(1) {
            return Err(extra_line.create_error("a scaling case is one line"));
        }
        KeywordParser::new(lines[0]).parse_line(|parser| {
            let (operation, _) = OPERATION_NAMES
                .into_iter()
                .find(|(_, name)| parser.consume_token(name))
                .ok_or_else(|| parser.create_error("expected the operation remove, lower or raise"))?;
            Ok(Self { operation, seed: parser.parse_number(0..=u32::MAX)? })
        })
    }
}

impl fmt::Display for ScalingProbe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = OPERATION_NAMES.iter().find(|(operation, _)| *operation == self.operation);
        writeln!(f, "scaling {} {}", name.map_or("remove", |(_, name)| name), self.seed)
    }
}
