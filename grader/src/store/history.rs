//! One student's attempts at one assignment, and the rule that selects the attempt that counts.

use crate::model::results::{Attempt, AttemptState, Status, Student, Submission};
use anyhow::{Context, Result, ensure};

/// A change that staff make to the attempt with the given number.
#[derive(Clone, Copy)]
pub enum Change {
    Choose(usize),
    Withdraw(usize),
    Restore(usize),
}

/// A [`Submission`] with the attempt that counts stored like the others.
pub struct History {
    student: Student,
    assignment: String,
    /// Never empty; in order of `number`.
    pub attempts: Vec<Attempt>,
}

/// The attempt with the greatest key counts.
fn get_precedence(attempt: &Attempt) -> (bool, bool, usize) {
    (!attempt.state.withdrawn, attempt.state.is_pinned(), attempt.state.sequence)
}

impl From<Submission> for History {
    fn from(row: Submission) -> Self {
        let Submission { student, assignment, run, source_hash, grade, state, earlier_attempts, .. } = row;
        let mut attempts = earlier_attempts;
        let (late, submitted_at) = (student.late, student.submitted_at);
        attempts.push(Attempt { state, late, submitted_at, run, source_hash, grade });
        attempts.sort_by_key(|attempt| attempt.state.number);
        Self { student, assignment, attempts }
    }
}

impl History {
    /// The row of the attempt that counts. Its `state.withdrawn` is set if every attempt is withdrawn.
    pub fn into_submission(mut self) -> Submission {
        let current = self.attempts.remove(self.get_current_index());
        let is_resubmitted = |hash: &str| {
            let mut states = self.attempts.iter().chain([&current]);
            states.any(|other| other.state.is_pinned() && !other.state.withdrawn && other.source_hash == hash)
        };
        let has_newer_download = self.attempts.iter().any(|other| {
            other.state.sequence > current.state.sequence
                && !other.state.withdrawn
                && other.grade.status != Status::Missing
                && !is_resubmitted(&other.source_hash)
        });
        Submission {
            student: Student { late: current.late, submitted_at: current.submitted_at, ..self.student },
            assignment: self.assignment,
            run: current.run,
            source_hash: current.source_hash,
            final_score: current.grade.score,
            grade: current.grade,
            lateness: None,
            excused: false,
            adjustments: Vec::new(),
            state: current.state,
            has_newer_download,
            earlier_attempts: self.attempts,
        }
    }

    fn get_current_index(&self) -> usize {
        (0..self.attempts.len()).max_by_key(|&index| get_precedence(&self.attempts[index])).unwrap_or(0)
    }

    fn get_next_sequence(&self) -> usize {
        self.attempts.iter().map(|attempt| attempt.state.sequence).max().unwrap_or(0) + 1
    }

    /// The attempt that `new` is a regrade of. A withdrawn resubmission that is given again is a new attempt,
    /// whereas a withdrawn version in the download stays withdrawn.
    fn find_match(&self, new: &Attempt) -> Option<usize> {
        let is_match = |&index: &usize| {
            let old = &self.attempts[index];
            (&old.source_hash, old.state.resubmitted) == (&new.source_hash, new.state.resubmitted)
                && (!new.state.resubmitted
                    || (old.late, old.state.withdrawn) == (new.late, new.state.withdrawn))
        };
        (0..self.attempts.len()).filter(is_match).max_by_key(|&index| get_precedence(&self.attempts[index]))
    }

    fn push_attempt(&mut self, mut new: Attempt, sequence: usize) {
        let number = self.attempts.last().map_or(0, |last| last.state.number) + 1;
        (new.state.number, new.state.sequence) = (number, sequence);
        self.attempts.push(new);
    }

    /// Adds the attempts of `later`, which is a later record of the same student.
    pub fn merge_history(&mut self, mut later: Self) {
        let current = later.attempts.remove(later.get_current_index());
        later.attempts.sort_by_key(get_precedence);
        for attempt in later.attempts {
            if self.find_match(&attempt).is_none() {
                self.push_attempt(attempt, self.get_next_sequence());
            }
        }
        self.student = later.student;
        self.add_attempt(current);
    }

    /// A result with no score never replaces a score for the same sources, and `missing` replaces no score.
    fn add_attempt(&mut self, mut new: Attempt) {
        let is_missing = new.grade.status == Status::Missing;
        let scored = self.attempts.iter().filter(|old| {
            old.grade.score.is_some()
                && if is_missing {
                    !old.state.is_pinned() && !old.state.withdrawn
                } else {
                    old.source_hash == new.source_hash
                }
        });
        if new.grade.score.is_none()
            && let Some(old) = scored.max_by_key(|old| get_precedence(old))
        {
            let (id, status) = (&self.student.id, new.grade.status);
            tracing::warn!("{id} is {status} in this run, so the earlier result stays");
            if is_missing {
                return;
            }
            (new.grade, new.run) = (old.grade.clone(), old.run);
        }
        let next_sequence = self.get_next_sequence();
        let Some(index) = self.find_match(&new) else { return self.push_attempt(new, next_sequence) };
        let old = &self.attempts[index].state;
        let is_superseded = self.attempts.iter().any(|Attempt { state, .. }| {
            !state.withdrawn && state.is_pinned() == new.state.resubmitted && state.sequence > old.sequence
        });
        // A regrade of the download does not reorder what staff chose or withdrew.
        let is_fixed = !old.resubmitted && (old.chosen || old.withdrawn);
        let sequence = if is_superseded && !is_fixed { next_sequence } else { old.sequence };
        new.state = AttemptState {
            sequence,
            unread: new.state.unread,
            fingerprint: new.state.fingerprint,
            ..old.clone()
        };
        // The time may have come from a roster that this run was not given.
        new.submitted_at = new.submitted_at.or(self.attempts[index].submitted_at);
        self.attempts[index] = new;
    }

    pub fn apply_change(&mut self, change: Change) -> Result<()> {
        let (Change::Choose(number) | Change::Withdraw(number) | Change::Restore(number)) = change;
        let (id, attempt_count, next_sequence) =
            (&self.student.id, self.attempts.len(), self.get_next_sequence());
        let mut states = self.attempts.iter_mut().map(|attempt| &mut attempt.state);
        let state = states
            .find(|state| state.number == number)
            .with_context(|| format!("{id} has no attempt {number}; the numbers are 1 to {attempt_count}"))?;
        match change {
            Change::Choose(_) => {
                (state.chosen, state.withdrawn, state.sequence) = (true, false, next_sequence)
            }
            Change::Withdraw(_) => {
                ensure!(!state.withdrawn, "attempt {number} of {id} is already withdrawn");
                state.withdrawn = true;
            }
            Change::Restore(_) => {
                ensure!(state.withdrawn, "attempt {number} of {id} is not withdrawn; --use makes it count");
                state.withdrawn = false;
            }
        }
        Ok(())
    }
}
