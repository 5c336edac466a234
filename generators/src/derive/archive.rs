//! The best cases found for each objective, kept diverse in size, ancestry and optimal path.

use super::candidate::Candidate;
use super::objective::{MAX_LABEL_COUNT, Objective, Score};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Sizes compete only within a tier, because small cases are cheaper to breed and easier to debug.
const TIER_COUNT: usize = 3;
const TIER_CAPACITY: usize = 24;
const MAX_ENTRIES_PER_LINEAGE: usize = 4;

#[derive(Clone)]
pub(super) struct Entry {
    pub score: Score,
    pub candidate: Arc<Candidate>,
}

/// Each tier is in descending order of score.
pub(super) type Tiers = [Vec<Entry>; TIER_COUNT];

pub(super) struct Archive {
    sizes: RangeInclusive<usize>,
    pub objectives: BTreeMap<Objective, Tiers>,
    /// Every label seen, or `None` once there are more than `MAX_LABEL_COUNT`.
    pub labels: Option<BTreeSet<Arc<str>>>,
}

impl Archive {
    pub fn new(sizes: RangeInclusive<usize>) -> Self {
        Self { sizes, objectives: BTreeMap::new(), labels: Some(BTreeSet::new()) }
    }

    /// Returns the labels if they are a small fixed set.
    pub fn get_fixed_labels(&self) -> Option<&BTreeSet<Arc<str>>> {
        self.labels.as_ref().filter(|labels| labels.len() > 1)
    }

    pub fn insert_candidate(&mut self, candidate: &Arc<Candidate>) {
        self.labels =
            self.labels.take().zip(candidate.labels.as_ref()).and_then(|(mut labels, new_labels)| {
                labels.extend(new_labels.iter().cloned());
                (labels.len() <= MAX_LABEL_COUNT).then_some(labels)
            });
        let size_count = self.sizes.end() - self.sizes.start() + 1;
        let tier = (candidate.recipe.size - self.sizes.start()) * TIER_COUNT / size_count;
        for (objective, score) in &candidate.scores {
            let entries = &mut self.objectives.entry(objective.clone()).or_default()[tier];
            insert_entry(entries, *score, candidate);
        }
    }
}

fn insert_entry(entries: &mut Vec<Entry>, score: Score, candidate: &Arc<Candidate>) {
    // A tie goes to the newer case, so that breeding drifts across a plateau.
    let get_key = |score: Score| (score.is_qualified, score.value);
    let index = entries.partition_point(|entry| get_key(entry.score) > get_key(score));
    let is_similar = |entry: &Entry| entry.candidate.route_hash == candidate.route_hash;
    if index == TIER_CAPACITY || entries[..index].iter().any(is_similar) {
        return;
    }
    entries.retain(|entry| !is_similar(entry));
    entries.insert(index, Entry { score, candidate: candidate.clone() });
    let mut relative_count = 0;
    entries.retain(|entry| {
        let is_relative = entry.candidate.lineage == candidate.lineage;
        relative_count += usize::from(is_relative);
        !is_relative || relative_count <= MAX_ENTRIES_PER_LINEAGE
    });
    entries.truncate(TIER_CAPACITY);
}
