//! Scripts of operations on a student's priority queue.

use super::keywords::{KeywordParser, format_items};
use super::shrink::iter_chunk_removals;
use super::shuffle::ShuffleSeed;
use crate::dat::{DatError, Line};
use crate::seed::Seed;
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::fmt;

const MAX_TILES: usize = 1000;
const MAX_GENERATED_SECOND_TILES: usize = 20;
/// A finite key that stands for that of an unreached tile.
const UNREACHED_KEY: f64 = 1e9;

/// One method call. Tiles are identified by index.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the fields are the call's arguments")]
pub enum QueueStep {
    /// `removeMin`.
    Remove,
    /// `updateKeys`.
    Update { tile: usize, predecessor: usize, key: f64 },
}

/// The operation that a step performs. The assignment does not specify the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the variant names are self-explanatory")]
pub enum QueueTarget {
    Remove,
    Lower,
    Raise,
    Absent,
    Empty,
}

/// A condition under which a script lowers keys and removes tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueScenario {
    /// Keys differ by as little as a `double` allows.
    CloseKeys,
    /// Some keys are infinite, as in Dijkstra's algorithm.
    InfiniteKeys,
    /// A second queue exists, over other tiles.
    TwoQueues,
}

/// A queue of some tiles, and the calls that are made on it.
#[derive(Clone, Debug, PartialEq)]
pub struct QueueScript {
    /// Each tile's first `costEstimate`.
    pub keys: Vec<f64>,
    /// The number of leading tiles that are in the queue initially; the others are never inserted.
    pub queued: usize,
    /// The keys of further tiles, which are in a second queue that is constructed after the first.
    pub second_keys: Vec<f64>,
    /// Determines the tiles' node IDs.
    pub ids: ShuffleSeed,
    /// The calls, in execution order.
    pub steps: Vec<QueueStep>,
}

/// The state that all correct queues share, regardless of tie-breaking.
struct QueueModel {
    /// `None` for a tile that is not in the queue when ties are broken by lowest index.
    keys: Vec<Option<f64>>,
    /// Whether each tile's presence in the queue depends on tie-breaking.
    is_ambiguous: Vec<bool>,
}

impl QueueModel {
    fn new(script: &QueueScript) -> Self {
        let keys = script.keys.iter().enumerate().map(|(tile, &key)| (tile < script.queued).then_some(key));
        Self { keys: keys.collect(), is_ambiguous: vec![false; script.keys.len()] }
    }

    /// Applies `step` and returns its operation; `None` if that depends on tie-breaking.
    fn apply_step(&mut self, step: QueueStep) -> Option<QueueTarget> {
        let QueueStep::Update { tile, key, .. } = step else {
            let Some(min_key) = self.keys.iter().flatten().copied().reduce(f64::min) else {
                return Some(QueueTarget::Empty);
            };
            let tied: Vec<usize> =
                (0..self.keys.len()).filter(|&tile| self.keys[tile] == Some(min_key)).collect();
            tied.iter().for_each(|&tile| self.is_ambiguous[tile] |= tied.len() > 1);
            self.keys[tied[0]] = None;
            return Some(QueueTarget::Remove);
        };
        let before = self.keys[tile].as_mut().map(|old| std::mem::replace(old, key));
        let operation = before.map_or(QueueTarget::Absent, |old| {
            if key > old { QueueTarget::Raise } else { QueueTarget::Lower }
        });
        (!self.is_ambiguous[tile]).then_some(operation)
    }
}

impl QueueScript {
    /// Generates a script that contains only removals and `operation`, and ends by emptying the queue.
    pub fn generate(seed: Seed, index: usize, operation: QueueTarget) -> Self {
        Self::generate_with_unreached(seed, index, operation, 0)
    }

    /// Generates a script for `scenario` that lowers keys and ends by emptying the queue.
    pub fn generate_scenario(seed: Seed, index: usize, scenario: QueueScenario) -> Self {
        // The first three sizes are skipped, since so few tiles expose little.
        let generate_script = |unreached_count| {
            Self::generate_with_unreached(seed, index + 3, QueueTarget::Lower, unreached_count)
        };
        match scenario {
            QueueScenario::CloseKeys => {
                let (base, gap) =
                    [(1.0, f64::EPSILON), (7.0, 1e-3), (0.0, 1e-7), (1e9, 1.0), (40.0, 1e-10)][index % 5];
                generate_script(0).with_ranked_keys(|rank| base + rank as f64 * gap)
            }
            QueueScenario::InfiniteKeys => {
                let mut script = generate_script([usize::MAX, 1, 2, 5][index % 4]);
                script
                    .iter_keys_mut()
                    .filter(|key| **key == UNREACHED_KEY)
                    .for_each(|key| *key = f64::INFINITY);
                script
            }
            QueueScenario::TwoQueues => {
                let second_keys =
                    Self::generate(seed.derive_seed("second"), index * 7, QueueTarget::Remove).keys;
                let script = generate_script(0);
                let second_keys = second_keys.into_iter().take(MAX_GENERATED_SECOND_TILES).collect();
                Self { second_keys, ..script }
            }
        }
    }

    /// As [`Self::generate`], with up to `unreached_count` random tiles starting at `UNREACHED_KEY`.
    fn generate_with_unreached(
        seed: Seed,
        index: usize,
        operation: QueueTarget,
        unreached_count: usize,
    ) -> Self {
        let mut rng = seed.create_rng("queue", index);
        let sizes = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 16, 17, 20, 24, 31, 33, 7, 11, 6, 13, 5, 64, 144];
        let queued = sizes[index % sizes.len()];
        let unqueued = if operation == QueueTarget::Absent { 2 } else { 1 };
        // A small range causes ties, and tenths expose keys that are compared as integers.
        let (key_range, denominator) =
            *[(queued / 2 + 2, 1.0), (10 * queued, 1.0), (30 * queued, 1.0), (20 + 2 * queued, 10.0)]
                .choose(&mut rng)
                .unwrap_or(&(9, 1.0));
        let mut keys: Vec<f64> = (0..queued + unqueued)
            .map(|_| rng.random_range(2..=key_range + 2) as f64 / denominator)
            .collect();
        match rng.random_range(0..8) {
            0 => keys[..queued].sort_by(f64::total_cmp),
            1 => keys[..queued].sort_by(|a, b| b.total_cmp(a)),
            2 | 3 if operation == QueueTarget::Lower => {
                keys.iter_mut().skip(1).for_each(|key| *key = UNREACHED_KEY)
            }
            _ => {}
        }
        if unreached_count > 0 {
            for tile in rand::seq::index::sample(&mut rng, queued, unreached_count.min(queued)) {
                keys[tile] = UNREACHED_KEY;
            }
        }
        let mut script =
            Self { keys, queued, second_keys: Vec::new(), ids: ShuffleSeed(rng.random()), steps: Vec::new() };
        let mut model = QueueModel::new(&script);
        let updates_per_removal = rng.random_range(1..=3);
        for removed in 0..queued + usize::from(operation == QueueTarget::Empty) {
            let skips_updates = removed > 0 && rng.random_bool(0.3)
                || matches!(operation, QueueTarget::Remove | QueueTarget::Empty);
            for _ in 0..if skips_updates { 0 } else { updates_per_removal } {
                let is_eligible = |&tile: &usize| {
                    !model.is_ambiguous[tile]
                        && model.keys[tile].is_none() == (operation == QueueTarget::Absent)
                };
                let Some(&tile) =
                    (0..queued + unqueued).filter(is_eligible).collect::<Vec<_>>().choose(&mut rng)
                else {
                    break;
                };
                let old = model.keys[tile].map_or(0, |old| (old * denominator).round() as usize);
                let range = if operation == QueueTarget::Lower {
                    0..old.clamp(1, key_range)
                } else {
                    old + 1..old + key_range + 2
                };
                let predecessor = (tile + rng.random_range(1..queued + unqueued)) % (queued + unqueued);
                let step = QueueStep::Update {
                    tile,
                    predecessor,
                    key: rng.random_range(range) as f64 / denominator,
                };
                model.apply_step(step);
                script.steps.push(step);
            }
            model.apply_step(QueueStep::Remove);
            script.steps.push(QueueStep::Remove);
        }
        script
    }

    /// The operation of each step; `None` where it depends on tie-breaking.
    pub fn iter_targets(&self) -> impl Iterator<Item = Option<QueueTarget>> {
        let mut model = QueueModel::new(self);
        self.steps.iter().map(move |&step| model.apply_step(step))
    }

    /// Shrink candidates that introduce no new operation, largest reduction first.
    pub fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        let original_operations: Vec<_> = self.iter_targets().collect();
        let unshuffled = (self.ids != ShuffleSeed(0)).then(|| Self { ids: ShuffleSeed(0), ..self.clone() });
        let fewer_steps = iter_chunk_removals(&self.steps).map(|steps| Self { steps, ..self.clone() });
        let fewer_tiles = (0..self.keys.len()).rev().flat_map(|tile| self.remove_tile(tile));
        let fewer_second_tiles =
            iter_chunk_removals(&self.second_keys).map(|second_keys| Self { second_keys, ..self.clone() });
        let ranked = Some(self.with_ranked_keys(|rank| rank as f64)).filter(|script| script != self);
        let candidates = unshuffled
            .into_iter()
            .chain(fewer_second_tiles)
            .chain(fewer_steps)
            .chain(fewer_tiles)
            .chain(ranked);
        candidates.filter(move |script| {
            script.queued > 0
                && script.iter_targets().all(|operation| original_operations.contains(&operation))
        })
    }

    /// Two copies without `removed_tile`: one without the last step, and one with it.
    fn remove_tile(&self, removed_tile: usize) -> [Self; 2] {
        let mut script =
            Self { queued: self.queued - usize::from(removed_tile < self.queued), ..self.clone() };
        script.keys.remove(removed_tile);
        let count = script.keys.len();
        script.steps.retain(
            |step| !matches!(step, QueueStep::Update { tile, .. } if *tile == removed_tile || count < 2),
        );
        for step in &mut script.steps {
            if let QueueStep::Update { tile, predecessor, .. } = step {
                *tile -= usize::from(*tile > removed_tile);
                *predecessor = if *predecessor == removed_tile {
                    (*tile + 1) % count
                } else {
                    *predecessor - usize::from(*predecessor > removed_tile)
                };
            }
        }
        let mut shorter = script.clone();
        shorter.steps.pop();
        [shorter, script]
    }

    /// The initial keys of both queues, and the key of each update.
    fn iter_keys_mut(&mut self) -> impl Iterator<Item = &mut f64> {
        let updated = self
            .steps
            .iter_mut()
            .filter_map(|step| if let QueueStep::Update { key, .. } = step { Some(key) } else { None });
        self.keys.iter_mut().chain(&mut self.second_keys).chain(updated)
    }

    /// A copy with each key replaced by `get_key` of its rank (1, 2, 3…), which must be strictly increasing.
    fn with_ranked_keys(&self, get_key: impl Fn(usize) -> f64) -> Self {
        let mut script = self.clone();
        let mut values: Vec<f64> = script.iter_keys_mut().map(|key| *key).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        script.iter_keys_mut().for_each(|key| *key = get_key(values.partition_point(|value| value <= key)));
        script
    }

    pub(super) fn parse_lines(lines: &[Line]) -> Result<Self, DatError> {
        let parse_key = |parser: &mut KeywordParser| parser.parse_number(0.0..=f64::INFINITY);
        let keys = KeywordParser::new(lines[0]).parse_line(|parser| parser.parse_remaining(parse_key))?;
        let mut script = Self {
            queued: keys.len(),
            keys,
            second_keys: Vec::new(),
            ids: ShuffleSeed(0),
            steps: Vec::new(),
        };
        let mut step_lines = Vec::new();
        for &line in &lines[1..] {
            KeywordParser::new(line).parse_line(|parser| {
                let tiles = 0..=script.keys.len().saturating_sub(1);
                match parser.name.as_str() {
                    "outside" => script.keys.extend(parser.parse_remaining(parse_key)?),
                    "second" => script.second_keys.extend(parser.parse_remaining(parse_key)?),
                    "ids" => script.ids = ShuffleSeed(parser.parse_number(0..=u32::MAX)?),
                    "remove" => script.steps.push(QueueStep::Remove),
                    "update" => script.steps.push(QueueStep::Update {
                        tile: parser.parse_number(tiles.clone())?,
                        predecessor: parser.parse_number(tiles)?,
                        key: parse_key(parser)?,
                    }),
                    _ => {
                        return Err(parser
                            .create_error("a queue's lines are outside, second, ids, remove and update"));
                    }
                }
                Ok(())
            })?;
            step_lines.resize(script.steps.len(), line);
        }
        if script.queued == 0 || script.keys.len() + script.second_keys.len() > MAX_TILES {
            return Err(lines[0].create_error(format!("a queue has from 1 to {MAX_TILES} tiles")));
        }
        let ambiguous_index = script.iter_targets().position(|operation| operation.is_none());
        ambiguous_index.map_or(Ok(script), |index| {
            Err(step_lines[index].create_error(
                "this tile tied with another for an earlier removal, so it may or may not be in the queue",
            ))
        })
    }
}

impl fmt::Display for QueueScript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (queued, unqueued) = self.keys.split_at(self.queued);
        writeln!(f, "queue{}", format_items(queued))?;
        if !unqueued.is_empty() {
            writeln!(f, "outside{}", format_items(unqueued))?;
        }
        if !self.second_keys.is_empty() {
            writeln!(f, "second{}", format_items(&self.second_keys))?;
        }
        if self.ids.0 != 0 {
            writeln!(f, "ids {}", self.ids.0)?;
        }
        self.steps.iter().try_for_each(|step| match step {
            QueueStep::Remove => writeln!(f, "remove"),
            QueueStep::Update { tile, predecessor, key } => writeln!(f, "update {tile} {predecessor} {key}"),
        })
    }
}
