//! Sampling and hill climbing, within budgets of work.

use super::archive::{Archive, Entry};
use super::candidate::{Candidate, GeneratedCase};
use super::mutate::{list_uniform_recipes, mutate_candidate};
use super::objective::Objective;
use super::{CheckKind, DeriveError, DeriveOptions, Lab, Recipe};
use crate::seed::SeededRng;
use rand::RngExt;
use rayon::prelude::*;
use solver::space::{Limits, SearchError};
use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

// Budgets of `Effort::Full`, in calls into the rules.
const SMALL_BUDGET: usize = 30_000;
const RANDOM_BUDGET: usize = 170_000;
const SEEDING_BUDGET: usize = 200_000;
const UNIFORM_BUDGET: usize = 40_000;
const CLIMB_BUDGET: usize = 1_200_000;
const LARGE_BUDGET: usize = 2_000_000;

const SMALL_SIZE_COUNT: usize = 4;
const EPOCH_COUNT: usize = 12;
const CLIMBS_PER_EPOCH: usize = 16;
const MAX_EDIT_COUNT: usize = 32;
/// A space with more states than this is explored only as far as its optimum requires.
const OPTIONAL_STATE_COUNT: u32 = 4_000;
/// A failure may be a timeout of the rules, which takes as long as many calls.
const FAILED_GENERATION_WORK: usize = 2_000;

type SearchResult<T, L> = Result<T, DeriveError<<L as Lab>::Error>>;

pub(super) struct SearchResults {
    pub small_samples: Vec<Arc<Candidate>>,
    pub random_samples: Vec<Arc<Candidate>>,
    pub large_samples: Vec<Arc<Candidate>>,
    pub archive: Archive,
    pub evaluated_case_count: usize,
    pub work: usize,
}

struct Search<'a, L> {
    lab: &'a L,
    options: &'a DeriveOptions,
    limits: Limits,
    archive: Archive,
    evaluated_case_count: usize,
    work: usize,
}

pub(super) fn search_cases<L: Lab>(lab: &L, options: &DeriveOptions) -> SearchResult<SearchResults, L> {
    let mut search = Search {
        lab,
        options,
        limits: Limits { optional_states: OPTIONAL_STATE_COUNT, ..options.limits },
        archive: Archive::new(options.sizes.clone()),
        evaluated_case_count: 0,
        work: 0,
    };
    let (min_size, size_count) = (*options.sizes.start(), options.sizes.clone().count());
    let small_samples = search.sample_cases("small", SMALL_BUDGET, 400, |index| {
        min_size + index % size_count.min(SMALL_SIZE_COUNT)
    })?;
    let random_samples = search.sample_cases("random", RANDOM_BUDGET, 2_000, |index| {
        min_size + (compute_sequence_fraction(index) * size_count as f64) as usize
    })?;
    // Squaring favours small sizes, which yield more cases for the same work.
    let seeding_samples = search.sample_cases("seeding", SEEDING_BUDGET, 8_000, |index| {
        let fraction = compute_sequence_fraction(index);
        min_size + ((0.1 + 0.6 * fraction * fraction) * size_count as f64) as usize
    })?;
    for candidate in small_samples.iter().chain(&random_samples).chain(&seeding_samples) {
        search.archive.insert_candidate(candidate);
    }
    search.breed_cases()?;
    search.archive_uniform_cases(&random_samples)?;
    search.limits.optional_states = 0;
    let large_samples = match options.large_size {
        Some(size) => search.sample_large_cases(size)?,
        None => Vec::new(),
    };
    let Search { archive, evaluated_case_count, work, .. } = search;
    Ok(SearchResults { small_samples, random_samples, large_samples, archive, evaluated_case_count, work })
}

/// A low-discrepancy sequence in [0, 1), so that any prefix of the samples spans the sizes.
fn compute_sequence_fraction(index: usize) -> f64 {
    ((index + 1) as f64 * 0.618_033_988_749_895).fract()
}

/// One hill climb.
struct Climb {
    objective: Objective,
    start: Entry,
    budget: usize,
    rng: SeededRng,
}

/// The outcome of evaluating mutated choices.
enum Mutant {
    Scored(Arc<Candidate>),
    Duplicate {
        work: usize,
    },
    /// The generator failed, or the search exceeded its budget.
    Skipped {
        work: usize,
    },
}

#[derive(Default)]
struct ClimbResult {
    candidates: Vec<Arc<Candidate>>,
    evaluated_case_count: usize,
    work: usize,
}

impl<L: Lab> Search<'_, L> {
    fn evaluate_samples(&mut self, recipes: Vec<Recipe>) -> SearchResult<Vec<Arc<Candidate>>, L> {
        let evaluate_recipe = |recipe| {
            GeneratedCase::new(self.lab, recipe)?.evaluate_case(self.lab, self.limits, None).map(Arc::new)
        };
        let candidates = map_until_error(recipes, evaluate_recipe)?;
        self.evaluated_case_count += candidates.len();
        self.work += candidates.iter().map(|candidate| candidate.work).sum::<usize>();
        Ok(candidates)
    }

    /// Samples at least two cases. Each batch is sized from the mean work so far.
    fn sample_cases(
        &mut self,
        name: &str,
        budget: usize,
        max_count: usize,
        get_size: impl Fn(usize) -> usize,
    ) -> SearchResult<Vec<Arc<Candidate>>, L> {
        let [budget, max_count] = [budget, max_count].map(|amount| self.options.effort.scale_amount(amount));
        let (initial_work, mut samples, mut batch_size) = (self.work, Vec::new(), 2);
        while batch_size > 0 {
            let indices = samples.len()..samples.len() + batch_size;
            let recipes = indices
                .map(|index| Recipe::from_seed(self.options.seed, name, index, get_size(index)))
                .collect();
            samples.extend(self.evaluate_samples(recipes)?);
            if samples.iter().filter(|sample| !sample.is_complete).count() * 2 > samples.len() {
                self.limits.optional_states = 0;
            }
            let work = self.work - initial_work;
            let affordable_count = budget.saturating_sub(work) / work.div_ceil(samples.len());
            batch_size = affordable_count.div_ceil(2).min(samples.len()).min(max_count - samples.len());
        }
        Ok(samples)
    }

    /// Samples until there are enough solvable cases. The budget is extended while there is none.
    fn sample_large_cases(&mut self, size: usize) -> SearchResult<Vec<Arc<Candidate>>, L> {
        let effort = self.options.effort;
        let (initial_work, mut samples) = (self.work, Vec::<Arc<Candidate>>::new());
        loop {
            let solvable_count = samples.iter().filter(|sample| sample.has_moves()).count();
            let budget =
                if solvable_count == 0 { 2 * LARGE_BUDGET } else { effort.scale_amount(LARGE_BUDGET) };
            if solvable_count >= effort.scale_amount(6)
                || self.work - initial_work >= budget
                || samples.len() >= 200
            {
                return Ok(samples);
            }
            let indices = samples.len()..samples.len() + 2;
            let recipes =
                indices.map(|index| Recipe::from_seed(self.options.seed, "large", index, size)).collect();
            samples.extend(self.evaluate_samples(recipes)?);
        }
    }

    /// Archives uniform variants of the largest `samples`.
    fn archive_uniform_cases(&mut self, samples: &[Arc<Candidate>]) -> SearchResult<(), L> {
        let budget = self.options.effort.scale_amount(UNIFORM_BUDGET);
        let mut parents: Vec<_> = samples.iter().collect();
        parents.sort_by_key(|parent| Reverse(parent.recipe.size));
        // One parent of each size comes first, because parents of one size often have the same variants.
        let mut sizes = HashSet::new();
        let (distinct, repeated): (Vec<_>, Vec<_>) =
            parents.into_iter().partition(|parent| sizes.insert(parent.recipe.size));
        let (final_work, mut fingerprints) = (self.work + budget, HashSet::new());
        for recipe in distinct.into_iter().chain(repeated).flat_map(|parent| list_uniform_recipes(parent)) {
            if self.work >= final_work {
                break;
            }
            self.evaluated_case_count += 1;
            self.work += match self.evaluate_mutant(recipe, budget, &mut fingerprints, None)? {
                Mutant::Skipped { work } | Mutant::Duplicate { work } => work,
                Mutant::Scored(candidate) => {
                    self.archive.insert_candidate(&candidate);
                    candidate.work
                }
            };
        }
        Ok(())
    }

    /// Evaluates `recipe` within `budget`, unless its case is in `fingerprints`.
    fn evaluate_mutant(
        &self,
        recipe: Recipe,
        budget: usize,
        fingerprints: &mut HashSet<u64>,
        origin: Option<(u64, &Objective)>,
    ) -> SearchResult<Mutant, L> {
        // Mutated choices can be too improbable for a generator to support; they yield no case.
        let Ok(case) = GeneratedCase::new(self.lab, recipe) else {
            return Ok(Mutant::Skipped { work: FAILED_GENERATION_WORK });
        };
        if !fingerprints.insert(case.fingerprint) {
            return Ok(Mutant::Duplicate { work: case.estimate_work() });
        }
        let limits = Limits {
            max_states: self.limits.max_states.min(budget as u32),
            max_moves: self.limits.max_moves.min(8 * budget as u32),
            ..self.limits
        };
        match case.evaluate_case(self.lab, limits, origin) {
            Ok(candidate) => Ok(Mutant::Scored(Arc::new(candidate))),
            Err(DeriveError {
                cause: SearchError::TooManyStates(_) | SearchError::TooManyMoves(_), ..
            }) => Ok(Mutant::Skipped { work: budget }),
            Err(error) => Err(error),
        }
    }

    /// Climbs in epochs. The finds of one epoch, on any objective, are the starts of the next.
    fn breed_cases(&mut self) -> SearchResult<(), L> {
        let budget = self.options.effort.scale_amount(CLIMB_BUDGET);
        let final_work = self.work + budget;
        let epoch_count = self.options.effort.scale_amount(EPOCH_COUNT);
        for epoch in 0..epoch_count {
            let epoch_budget = final_work.saturating_sub(self.work) / (epoch_count - epoch);
            let climbs = self.plan_climbs(epoch, epoch_budget / CLIMBS_PER_EPOCH);
            for result in map_until_error(climbs, |climb| self.run_climb(climb))? {
                result.candidates.iter().for_each(|candidate| self.archive.insert_candidate(candidate));
                self.evaluated_case_count += result.evaluated_case_count;
                self.work += result.work;
            }
        }
        Ok(())
    }

    fn plan_climbs(&self, epoch: usize, budget: usize) -> Vec<Climb> {
        let has_fixed_labels = self.archive.get_fixed_labels().is_some();
        let mut schedule = Vec::new();
        for (objective, tiers) in &self.archive.objectives {
            let qualified_count = tiers.iter().flatten().filter(|entry| entry.score.is_qualified).count();
            // A climb needs several steps, so it cannot start from an expensive case.
            let starts: Vec<Vec<&Entry>> = tiers
                .iter()
                .map(|entries| {
                    entries.iter().filter(|entry| entry.candidate.work * 3 <= budget).collect::<Vec<_>>()
                })
                .filter(|entries| !entries.is_empty())
                .collect();
            if !starts.is_empty() && (has_fixed_labels || objective.get_check() != CheckKind::EveryMove) {
                schedule.extend(std::iter::repeat_n(
                    (objective, starts),
                    objective.get_climb_weight(qualified_count),
                ));
            }
        }
        let indices = epoch * CLIMBS_PER_EPOCH..(epoch + 1) * CLIMBS_PER_EPOCH;
        indices
            .filter_map(|index| {
                let (objective, tiers) =
                    schedule.get((compute_sequence_fraction(index) * schedule.len() as f64) as usize)?;
                let mut rng = self.options.seed.create_rng("climb", index);
                // A tournament favours the tier whose sizes suit the objective.
                let [first, second] = [(); 2].map(|()| &tiers[rng.random_range(0..tiers.len())]);
                let is_second_better =
                    !first[0].score.is_qualified && second[0].score.value > first[0].score.value;
                let entries = if is_second_better { second } else { first };
                // Half of the climbs continue from the best case; the others keep several lineages alive.
                let rank = if rng.random() { 0 } else { rng.random_range(0..entries.len().div_ceil(2)) };
                Some(Climb { objective: (*objective).clone(), start: entries[rank].clone(), budget, rng })
            })
            .collect()
    }

    fn run_climb(&self, climb: Climb) -> SearchResult<ClimbResult, L> {
        let Climb { objective, start: mut current, budget, mut rng } = climb;
        let mut result = ClimbResult::default();
        let mut fingerprints = HashSet::from([current.candidate.fingerprint]);
        // The edit count grows while mutations are neutral, and shrinks while they are harmful.
        let mut max_edit_count = (current.candidate.draws.len() / 16).clamp(2, MAX_EDIT_COUNT);
        while result.work + current.candidate.work / 2 < budget {
            let edit_count = rng.random_range(1..=max_edit_count);
            let recipe = mutate_candidate(&current.candidate, edit_count, &self.options.sizes, &mut rng);
            result.evaluated_case_count += 1;
            let origin = Some((current.candidate.lineage, &objective));
            let candidate = match self.evaluate_mutant(recipe, budget, &mut fingerprints, origin)? {
                Mutant::Scored(candidate) => candidate,
                Mutant::Duplicate { work } => {
                    result.work += work;
                    max_edit_count = (max_edit_count + 2).min(MAX_EDIT_COUNT);
                    continue;
                }
                Mutant::Skipped { work } => {
                    result.work += work;
                    continue;
                }
            };
            result.work += candidate.work;
            match candidate.get_score(&objective).filter(|score| score.value >= current.score.value) {
                Some(score) => {
                    max_edit_count = (max_edit_count + 2).min(MAX_EDIT_COUNT);
                    current = Entry { score, candidate: candidate.clone() };
                }
                None => max_edit_count = (max_edit_count * 7 / 8).max(2),
            }
            result.candidates.push(candidate);
        }
        Ok(result)
    }
}

/// Maps in parallel. It returns the error of the least index, whatever the thread count.
fn map_until_error<T: Send, U: Send, E: Send>(
    items: Vec<T>,
    map_item: impl Fn(T) -> Result<U, E> + Sync,
) -> Result<Vec<U>, E> {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let error_index = AtomicUsize::new(usize::MAX);
    let results: Vec<Result<U, E>> = items
        .into_par_iter()
        .enumerate()
        .filter(|(index, _)| *index < error_index.load(Relaxed))
        .map(|(index, item)| map_item(item).inspect_err(|_| _ = error_index.fetch_min(index, Relaxed)))
        .collect();
    results.into_iter().collect()
}
