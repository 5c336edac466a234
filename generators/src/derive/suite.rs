//! The result of a derivation.

use super::Recipe;
use serde::{Deserialize, Serialize};

/// The cases of each check, and what they cover. No case occurs twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DerivedSuite {
    /// The checks that have cases, in the order of [`CheckKind`].
    pub checks: Vec<DerivedCheck>,
    /// The checks that have none.
    pub unfilled_checks: Vec<UnfilledCheck>,
    /// One row for each fault model that applies to the lab.
    pub fault_coverage: Vec<FaultCoverage>,
    /// The labels of a small fixed set that no case requires.
    pub unrequired_labels: Vec<String>,
    /// The number of cases generated during the search.
    pub evaluated_case_count: usize,
    /// The estimated number of calls into the rules.
    pub work: usize,
}

/// A derived check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckKind {
    /// The smallest sizes, and cases whose start is a goal.
    SmallCases,
    /// Cases as generated.
    RandomCases,
    /// For each label, cases in which every optimal path has it.
    EveryMove,
    /// Cases that defeat the fault models.
    LeastCost,
    /// Unsolvable cases with large reachable parts.
    NoPath,
    /// Cases whose optimum has many moves or a high cost.
    LongPaths,
    /// Cases at `large_size`.
    LargeCases,
}

impl CheckKind {
    /// Every check, in the order of a report.
    pub const ALL: [Self; 7] = [
        Self::SmallCases,
        Self::RandomCases,
        Self::EveryMove,
        Self::LeastCost,
        Self::NoPath,
        Self::LongPaths,
        Self::LargeCases,
    ];

    /// Returns the public name of the check.
    pub const fn get_name(self) -> &'static str {
        match self {
            Self::SmallCases => "small-cases",
            Self::RandomCases => "random-cases",
            Self::EveryMove => "every-move",
            Self::LeastCost => "least-cost",
            Self::NoPath => "no-path",
            Self::LongPaths => "long-paths",
            Self::LargeCases => "large-cases",
        }
    }
}

/// A check and its cases.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DerivedCheck {
    /// The check.
    pub kind: CheckKind,
    /// At least one case, in ascending order of size.
    pub cases: Vec<DerivedCase>,
}

/// A scored case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DerivedCase {
    /// Reproduces the case.
    pub recipe: Recipe,
    /// In `no-path`, a solvable case with at least one move, which fails a constant "no path" answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub control: Option<Recipe>,
}

/// A check for which no case was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct UnfilledCheck {
    /// The check.
    pub kind: CheckKind,
    /// Its `Display` gives the cause and what to change.
    pub reason: UnfilledReason,
}

/// The reason that a check has no cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum UnfilledReason {
    /// Every case has a path.
    #[error(
        "every generated case has a path; if the handout allows unsolvable cases, make generate_case produce some"
    )]
    NoUnsolvableCase,
    /// No case has a path with a move.
    #[error(
        "no generated case has a path of one move or more; make generate_case produce fewer obstacles or more moves"
    )]
    NoSolvableCase,
    /// No sampled large case has a path with a move.
    #[error(
        "no case sampled at large_size has a path of one move or more; make generate_case produce solvable cases more often at that size"
    )]
    NoSolvableLargeCase,
    /// There is one label, or there are too many.
    #[error(
        "the move labels are not a fixed set of 2 to {}; if moves have fixed names, return them from list_moves",
        super::objective::MAX_LABEL_COUNT
    )]
    NoFixedLabelSet,
    /// Every label can be avoided.
    #[error(
        "no generated case has a label that every optimal path needs; make generate_case produce cases with fewer optimal paths"
    )]
    NoRequiredLabel,
    /// Every fault model is right on every case.
    #[error(
        "no generated case defeats a fault model; make generate_case produce several paths with different costs"
    )]
    NoDefeatedFault,
    /// The suitable cases were too few to share.
    #[error(
        "every suitable case belongs to another check; widen sizes, or make generate_case produce more distinct cases"
    )]
    TooFewDistinctCases,
}

/// How well the suite covers one fault model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaultCoverage {
    /// The model and its parameter, such as "3 passes of relaxation in breadth-first order".
    pub model: String,
    /// The number of cases that defeated it. Most cases are tried under one tie-breaking order.
    pub case_count: usize,
}
