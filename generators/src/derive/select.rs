//! Assigns the cases that the search found to checks, and reports what they cover.

use super::archive::Archive;
use super::candidate::Candidate;
use super::objective::{Objective, get_fault_name};
use super::search::SearchResults;
use super::{
    CheckKind, DeriveOptions, DerivedCase, DerivedCheck, DerivedSuite, Effort, FaultCoverage, UnfilledCheck,
    UnfilledReason,
};
use solver::space::PassOrder;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

/// A check has at least this many cases, if they exist, even when they exceed its budget.
const MIN_CASE_COUNT: usize = 2;

/// Returns the most cases of a check and the most work of solving them, for `Effort::Full`.
fn get_check_budget(kind: CheckKind) -> (usize, usize) {
    match kind {
        CheckKind::SmallCases => (48, 20_000),
        CheckKind::RandomCases => (200, 80_000),
        CheckKind::EveryMove => (96, 40_000),
        CheckKind::LeastCost => (480, 200_000),
        CheckKind::NoPath => (24, 40_000),
        CheckKind::LongPaths => (64, 60_000),
        CheckKind::LargeCases => (6, 1_500_000),
    }
}

pub(super) fn select_suite(results: &SearchResults, options: &DeriveOptions) -> DerivedSuite {
    let kinds = CheckKind::ALL
        .into_iter()
        .filter(|&kind| kind != CheckKind::LargeCases || options.large_size.is_some());
    let mut selections: Vec<Selection> =
        kinds.map(|kind| Selection::new(kind, results, options.effort)).collect();
    let mut fingerprints = HashSet::new();
    // The checks take turns, so that a lab with few distinct cases fills as many checks as it can.
    while selections
        .iter_mut()
        .map(|selection| selection.add_case(&mut fingerprints))
        .filter(|&is_added| is_added)
        .count()
        > 0
    {}

    let cases: Vec<&Candidate> = selections
        .iter()
        .flat_map(|selection| &selection.cases)
        .flat_map(|&(case, control)| std::iter::once(case).chain(control))
        .collect();
    let labels = results.archive.get_fixed_labels().into_iter().flatten();
    let (filled, unfilled): (Vec<_>, Vec<_>) =
        selections.into_iter().partition(|selection| !selection.cases.is_empty());
    DerivedSuite {
        checks: filled.into_iter().map(Selection::into_check).collect(),
        unfilled_checks: unfilled
            .iter()
            .map(|selection| UnfilledCheck {
                kind: selection.kind,
                reason: diagnose_check(selection.kind, results),
            })
            .collect(),
        fault_coverage: measure_coverage(&cases, &results.archive),
        unrequired_labels: labels
            .filter(|&label| count_qualified(&cases, &Objective::RequiredLabel(label.clone())) == 0)
            .map(ToString::to_string)
            .collect(),
        evaluated_case_count: results.evaluated_case_count,
        work: results.work,
    }
}

struct Selection<'a> {
    kind: CheckKind,
    candidates: std::vec::IntoIter<&'a Candidate>,
    controls: Vec<&'a Candidate>,
    cases: Vec<(&'a Candidate, Option<&'a Candidate>)>,
    max_count: usize,
    remaining_work: usize,
}

impl<'a> Selection<'a> {
    fn new(kind: CheckKind, results: &'a SearchResults, effort: Effort) -> Self {
        let (max_count, max_work) = get_check_budget(kind);
        let mut max_count = effort.scale_amount(max_count);
        if kind == CheckKind::EveryMove {
            max_count = max_count.max(results.archive.get_fixed_labels().map_or(0, |labels| labels.len()));
        }
        let controls = if kind == CheckKind::NoPath { list_controls(results) } else { Vec::new() };
        let candidates = list_candidates(kind, results).into_iter();
        Self {
            kind,
            candidates,
            controls,
            cases: Vec::new(),
            max_count,
            remaining_work: effort.scale_amount(max_work),
        }
    }

    /// Adds the best case that is not in `fingerprints`. Returns whether there was one.
    fn add_case(&mut self, fingerprints: &mut HashSet<u64>) -> bool {
        let is_available = |candidate: &&Candidate| !fingerprints.contains(&candidate.fingerprint);
        let max_work = if self.cases.len() < MIN_CASE_COUNT { usize::MAX } else { self.remaining_work };
        if self.cases.len() == self.max_count {
            return false;
        }
        let Some(case) = self.candidates.find(|case| is_available(case) && case.work <= max_work) else {
            return false;
        };
        let controls = self.controls.iter().copied().filter(is_available);
        let control = controls.min_by_key(|control| {
            (control.recipe.size.abs_diff(case.recipe.size), control.work.abs_diff(case.work))
        });
        if self.kind == CheckKind::NoPath && control.is_none() {
            return false;
        }
        for candidate in std::iter::once(case).chain(control) {
            fingerprints.insert(candidate.fingerprint);
            self.remaining_work = self.remaining_work.saturating_sub(candidate.work);
        }
        self.cases.push((case, control));
        true
    }

    fn into_check(mut self) -> DerivedCheck {
        self.cases.sort_by_key(|(case, _)| (case.recipe.size, case.work));
        let cases = self.cases.iter().map(|(case, control)| DerivedCase {
            recipe: case.recipe.clone(),
            control: control.map(|control| control.recipe.clone()),
        });
        DerivedCheck { kind: self.kind, cases: cases.collect() }
    }
}

fn list_controls(results: &SearchResults) -> Vec<&Candidate> {
    let samples = results.random_samples.iter().map(AsRef::as_ref).filter(|sample| sample.has_moves());
    samples.chain(list_archived(CheckKind::LongPaths, &results.archive)).collect()
}

/// Lists the cases that suit a check, best first.
fn list_candidates(kind: CheckKind, results: &SearchResults) -> Vec<&Candidate> {
    let mut candidates = list_archived(kind, &results.archive);
    match kind {
        CheckKind::SmallCases => {
            candidates.sort_by_key(|candidate| candidate.recipe.size);
            candidates.extend(results.small_samples.iter().map(AsRef::as_ref));
        }
        CheckKind::RandomCases => candidates.extend(results.random_samples.iter().map(AsRef::as_ref)),
        CheckKind::EveryMove if results.archive.get_fixed_labels().is_none() => candidates.clear(),
        CheckKind::LargeCases if results.large_samples.iter().any(|sample| sample.has_moves()) => {
            candidates.extend(results.large_samples.iter().map(AsRef::as_ref));
            candidates.sort_by_key(|candidate| Reverse((candidate.has_moves(), candidate.work)));
        }
        _ => {}
    }
    candidates
}

/// Interleaves the qualified cases of a check's objectives: the best of each, then the rest by rank in their tiers.
fn list_archived(kind: CheckKind, archive: &Archive) -> Vec<&Candidate> {
    let mut ranked = Vec::new();
    for (_, tiers) in archive.objectives.iter().filter(|(objective, _)| objective.get_check() == kind) {
        let mut entries: Vec<_> = tiers
            .iter()
            .flat_map(|entries| entries.iter().filter(|entry| entry.score.is_qualified).enumerate())
            .collect();
        entries.sort_by(|(rank, entry), (other_rank, other)| {
            rank.cmp(other_rank).then(other.score.value.total_cmp(&entry.score.value))
        });
        ranked.extend(entries.into_iter().map(|(_, entry)| entry.candidate.as_ref()).enumerate());
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, candidate)| candidate).collect()
}

fn diagnose_check(kind: CheckKind, results: &SearchResults) -> UnfilledReason {
    let has_candidates = !list_candidates(kind, results).is_empty();
    match kind {
        CheckKind::LargeCases if !has_candidates => UnfilledReason::NoSolvableLargeCase,
        CheckKind::SmallCases | CheckKind::RandomCases => UnfilledReason::TooFewDistinctCases,
        _ if !results.archive.objectives.contains_key(&Objective::MoveCount) => {
            UnfilledReason::NoSolvableCase
        }
        _ if has_candidates => UnfilledReason::TooFewDistinctCases,
        CheckKind::NoPath => UnfilledReason::NoUnsolvableCase,
        CheckKind::EveryMove if results.archive.get_fixed_labels().is_none() => {
            UnfilledReason::NoFixedLabelSet
        }
        CheckKind::EveryMove => UnfilledReason::NoRequiredLabel,
        _ => UnfilledReason::NoDefeatedFault,
    }
}

fn count_qualified(cases: &[&Candidate], objective: &Objective) -> usize {
    cases.iter().filter(|case| case.get_score(objective).is_some_and(|score| score.is_qualified)).count()
}

/// A model with a numeric parameter is reported at the greatest value that the suite defeats.
fn measure_coverage(cases: &[&Candidate], archive: &Archive) -> Vec<FaultCoverage> {
    let find_maximum = |get_value: &dyn Fn(&Candidate) -> Option<f64>| {
        let mut counts = BTreeMap::new();
        cases
            .iter()
            .filter_map(|case| get_value(case))
            .for_each(|value| *counts.entry(value.ceil() as u64).or_insert(0) += 1);
        counts.pop_last().filter(|&(value, _)| value > 1).map(|(value, case_count)| (value - 1, case_count))
    };
    let measure_objective = |objective: &Objective| {
        let (model, case_count) = match objective {
            Objective::Fault(index) => (get_fault_name(*index).to_owned(), count_qualified(cases, objective)),
            Objective::RequiredLabel(label) if archive.get_fixed_labels().is_some() => {
                (format!("move {label} never taken"), count_qualified(cases, objective))
            }
            Objective::Passes(order) => {
                let (pass_count, case_count) =
                    find_maximum(&|case| Some(case.get_score(objective)?.value.floor())).unwrap_or((1, 0));
                let order = match order {
                    PassOrder::BreadthFirst => "breadth-first",
                    PassOrder::Ascending => "state",
                    PassOrder::Descending => "reverse state",
                };
                let noun = if pass_count == 1 { "pass" } else { "passes" };
                (format!("{pass_count} {noun} of relaxation in {order} order"), case_count)
            }
            Objective::ShortestPathCount => {
                // The search is only slow, so it is no gap if the rules have few equal paths.
                let case_count = Some(count_qualified(cases, objective)).filter(|&count| count > 0)?;
                ("visited marked on dequeue".to_owned(), case_count)
            }
            Objective::MoveCount => {
                let (cap, case_count) = find_maximum(&|case| Some(case.optimum?.0 as f64))?;
                (format!("depth capped at {cap}"), case_count)
            }
            Objective::PathCost => {
                let (cap, case_count) = find_maximum(&|case| Some(case.optimum?.1.to_f64()))?;
                (format!("cost capped at {cap}"), case_count)
            }
            _ => return None,
        };
        Some(FaultCoverage { model, case_count })
    };
    archive.objectives.keys().filter_map(measure_objective).collect()
}

impl CheckKind {
    /// Returns the most cases that a full derivation selects for the check.
    pub fn get_max_case_count(self) -> usize {
        get_check_budget(self).0
    }
}
