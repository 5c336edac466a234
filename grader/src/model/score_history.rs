//! The scores of a class after each full grading, from which the scoreboard draws its charts.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The limit for each assignment, which bounds the size of `results.json` and of the scoreboard.
pub const MAX_SNAPSHOT_COUNT: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoreSnapshot {
    pub time: Timestamp,
    /// The score of the checks, by student id.
    pub scores: BTreeMap<String, f64>,
    /// The percentage of the scored students who earn all of a check's points, by check name.
    pub pass_percents: BTreeMap<String, f64>,
}

/// The snapshots of each assignment, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ScoreHistory(BTreeMap<String, Vec<ScoreSnapshot>>);

impl ScoreHistory {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn get_snapshots(&self, assignment: &str) -> &[ScoreSnapshot] {
        self.0.get(assignment).map_or(&[], Vec::as_slice)
    }

    /// Past the limit, drops the snapshot whose neighbours are closest in time, so the first and last always remain.
    pub fn push_snapshot(&mut self, assignment: &str, mut snapshot: ScoreSnapshot) {
        let snapshots = self.0.entry(assignment.into()).or_default();
        // Successive runs may be on machines whose clocks differ.
        snapshot.time = snapshots.last().map_or(snapshot.time, |last| last.time.max(snapshot.time));
        snapshots.push(snapshot);
        let compute_gap = |&index: &usize| snapshots[index + 1].time - snapshots[index - 1].time;
        if snapshots.len() > MAX_SNAPSHOT_COUNT
            && let Some(index) = (1..snapshots.len() - 1).min_by_key(compute_gap)
        {
            snapshots.remove(index);
        }
    }

    pub fn remove_student(&mut self, assignment: &str, student_id: &str) {
        for snapshot in self.0.get_mut(assignment).into_iter().flatten() {
            snapshot.scores.remove(student_id);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_history_is_thinned_evenly_and_keeps_both_ends() {
        let mut history = ScoreHistory::default();
        for second in 0..=1000 {
            let time = Timestamp::from_second(second).unwrap();
            history.push_snapshot(
                "lab",
                ScoreSnapshot { time, scores: BTreeMap::new(), pass_percents: BTreeMap::new() },
            );
        }
        let seconds: Vec<i64> =
            history.get_snapshots("lab").iter().map(|snapshot| snapshot.time.as_second()).collect();
        assert_eq!(
            (seconds.len(), seconds.first(), seconds.last()),
            (MAX_SNAPSHOT_COUNT, Some(&0), Some(&1000))
        );
        assert!(seconds.array_windows().all(|[earlier, later]| later - earlier <= 60), "{seconds:?}");
    }
}
