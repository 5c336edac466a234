//! Derives the suite of a custom assignment, and builds its cases.

use super::case::CustomCase;
use super::rules::RulesError;
use super::solved_case::SolvedCase;
use super::{CustomAssignment, suite_cache};
use crate::assignment::typed_case::TypedCase;
use crate::assignment::{DerivedCases, SuiteRequest};
use anyhow::Result;
use generators::Seed;
use generators::derive::{
    CheckKind, DeriveError, DeriveOptions, DerivedCase, DerivedCheck, DerivedSuite, Effort, Recipe,
    derive_suite,
};
use rayon::prelude::*;
use solver::space::Limits;
use std::sync::Arc;

impl CustomAssignment {
    /// Runs on the current rayon pool, unless the result is cached.
    pub fn derive_suite(&self, seed: Seed, effort: Effort) -> Result<DerivedSuite> {
        let manifest = &self.rules.manifest;
        suite_cache::get_or_derive_suite(&format!("{} {} {effort:?}", self.definition.hash, seed.0), || {
            if effort == Effort::Full {
                tracing::info!("Deriving the cases of {} from its rules.", manifest.name);
            }
            let large_size = manifest.large_size.filter(|_| effort == Effort::Full);
            let options = DeriveOptions {
                seed,
                sizes: manifest.sizes.clone(),
                large_size,
                limits: Limits::default(),
                effort,
            };
            Ok(derive_suite(&*self.rules, &options).map_err(|error| self.explain_derive_error(error))?)
        })
    }

    fn explain_derive_error(&self, DeriveError { recipe, cause }: DeriveError<RulesError>) -> RulesError {
        match self.rules.generate_from_recipe(&recipe) {
            Ok(case) => self.rules.explain_search_error(cause, &case),
            Err(error) => error,
        }
    }

    pub(super) fn build_cases(&self, request: &SuiteRequest) -> Result<DerivedCases> {
        let effort = if request.is_quick { Effort::Quick } else { Effort::Full };
        let solve_case = |case: &DerivedCase| -> Result<CustomCase, RulesError> {
            let solve_recipe = |recipe| SolvedCase::generate(&self.rules, recipe).map(Arc::new);
            Ok(CustomCase {
                solved: solve_recipe(&case.recipe)?,
                control: case.control.as_ref().map(solve_recipe).transpose()?,
            })
        };
        let mut checks = Vec::new();
        for check in self.derive_suite(request.seed, effort)?.checks {
            let name = check.kind.get_name();
            let results: Vec<_> = self.apply_case_count(check, request).par_iter().map(solve_case).collect();
            checks.push((name, results.into_iter().collect::<Result<Vec<_>, _>>()?));
        }
        // An empty implementation passes a case without moves, so such a case counts only with its control case.
        let all_cases = checks.iter().flat_map(|(_, cases)| cases).map(|case| case.solved.clone());
        let controls: Vec<_> = all_cases.filter(|case| case.has_moves()).collect();
        if controls.is_empty() {
            // Every answer would be empty, so a blank starter would score 100.
            return Err(self.rules.create_unsolvable_error().into());
        }
        let finish_case = |mut case: CustomCase| {
            if case.control.is_none() && !case.solved.has_moves() {
                let get_distance =
                    |control: &&Arc<SolvedCase>| control.scalar_count.abs_diff(case.solved.scalar_count);
                case.control = controls.iter().min_by_key(get_distance).cloned();
            }
            case.into_shared()
        };
        let finish_check = |(name, cases): (&str, Vec<CustomCase>)| {
            let named_cases = cases
                .into_iter()
                .enumerate()
                .map(|(index, case)| (format!("{name}-{index}"), finish_case(case)));
            (name.to_owned(), named_cases.collect())
        };
        Ok(checks.into_iter().map(finish_check).collect())
    }

    /// Applies `[cases]`: it thins a check evenly over its sizes, or extends a sampled check with more samples.
    fn apply_case_count(
        &self,
        DerivedCheck { kind, mut cases }: DerivedCheck,
        request: &SuiteRequest,
    ) -> Vec<DerivedCase> {
        let (name, derived_count) = (kind.get_name(), cases.len());
        match request.case_counts.get(name) {
            Some(&count) if count < derived_count => {
                (1..=count).map(|rank| cases[rank * derived_count / count - 1].clone()).collect()
            }
            Some(&count) if count > derived_count && !request.is_quick => {
                if matches!(kind, CheckKind::RandomCases | CheckKind::LargeCases) {
                    for index in derived_count..count {
                        let size = cases[index % derived_count].recipe.size;
                        cases.push(DerivedCase {
                            recipe: Recipe::from_seed(request.seed, name, index, size),
                            control: None,
                        });
                    }
                } else {
                    tracing::warn!(
                        "`cases.{name}` is {count}, but the derivation yields {derived_count} such cases"
                    );
                }
                cases
            }
            _ => cases,
        }
    }
}
