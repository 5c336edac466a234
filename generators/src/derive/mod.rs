//! Derives a test suite from the rules of a lab alone.
//!
//! Cases are sampled, then bred by mutating their random choices, then selected for each check.
//! The result depends only on the lab and the options: budgets count work and never time, and
//! parallel results are merged in a fixed order.

mod archive;
mod candidate;
mod choices;
mod mutate;
mod objective;
mod search;
mod select;
mod shrink;
mod suite;

pub use choices::{Choices, Recipe};
pub use shrink::list_shrink_candidates;
pub use suite::{
    CheckKind, DerivedCase, DerivedCheck, DerivedSuite, FaultCoverage, UnfilledCheck, UnfilledReason,
};

use crate::Seed;
use solver::space::{Exploration, Limits, SearchError};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The rules of a lab. Every method must be deterministic.
pub trait Lab: Sync {
    /// One input to the student's function.
    type Case;
    /// The name of a move.
    type Label: Display;
    /// The part of a state that appears in a path.
    type Position;
    /// A failure of the rules.
    type Error: Send;

    /// Generates a case, using `choices` as its only source of randomness.
    fn generate_case(&self, choices: &mut Choices, size: usize) -> Result<Self::Case, Self::Error>;

    /// Returns bytes that are equal exactly when the cases are equal.
    fn encode_case(&self, case: &Self::Case) -> Vec<u8>;

    /// Calls [`explore_space`](solver::space::explore_space) on the state space of `case`.
    fn explore_case(&self, case: &Self::Case, limits: Limits) -> ExplorationResult<Self>;
}

/// The result of [`Lab::explore_case`].
pub type ExplorationResult<L> =
    Result<Exploration<<L as Lab>::Label, <L as Lab>::Position>, SearchError<<L as Lab>::Error>>;

/// How much work a derivation may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// An eighth of the work and of the cases.
    Quick,
    /// About 1.6 million calls into the rules, excluding `large-cases`.
    Full,
}

impl Effort {
    /// Scales a budget or a count that is given for `Full`.
    fn scale_amount(self, amount: usize) -> usize {
        match self {
            Self::Quick => amount.div_ceil(8),
            Self::Full => amount,
        }
    }
}

/// The inputs of a derivation, other than the lab.
#[derive(Clone, Debug)]
pub struct DeriveOptions {
    /// The seed of the suite.
    pub seed: Seed,
    /// The sizes that [`Lab::generate_case`] accepts. It must not be empty.
    pub sizes: RangeInclusive<usize>,
    /// The size of the cases of `large-cases`; `None` omits that check.
    pub large_size: Option<usize>,
    /// A sampled case that exceeds `max_states` or `max_moves` is an error. `optional_states` is ignored.
    pub limits: Limits,
    /// The budget.
    pub effort: Effort,
}

/// A failure of the rules, and the case that caused it.
#[derive(Clone, Debug, PartialEq)]
pub struct DeriveError<E> {
    /// Reproduces the case.
    pub recipe: Recipe,
    /// A failure of [`Lab::generate_case`] is a [`SearchError::Rules`].
    pub cause: SearchError<E>,
}

/// Derives the suite of `lab` on the current rayon thread pool.
pub fn derive_suite<L: Lab>(lab: &L, options: &DeriveOptions) -> Result<DerivedSuite, DeriveError<L::Error>> {
    Ok(select::select_suite(&search::search_cases(lab, options)?, options))
}
