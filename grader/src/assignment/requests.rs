//! The inputs and outputs of `grader solve`, `grader show`, `grader generate` and the derivation of a suite.

use super::SharedCase;
use anyhow::{Result, ensure};
use generators::Seed;
use serde_json::Value;
use solver::Cell;
use std::collections::BTreeMap;

/// Options of `grader solve` and `grader show` that override or extend the `.dat` file.
#[derive(Default)]
pub struct SolveOptions {
    pub route: Option<String>,
    pub health: Option<u32>,
    pub waypoints: Option<Vec<Cell>>,
}

impl SolveOptions {
    pub(super) fn ensure_no_map_overrides(&self) -> Result<()> {
        ensure!(
            self.health.is_none() && self.waypoints.is_none(),
            "only a map accepts --health and --waypoint"
        );
        Ok(())
    }
}

pub struct Solution {
    /// `cost`, `path`, and whatever else the assignment adds.
    pub json: Value,
    pub drawing: String,
}

/// Everything besides the assignment that determines a derived suite.
pub struct SuiteRequest<'a> {
    pub seed: Seed,
    /// Selects the cheap derivation.
    pub is_quick: bool,
    /// The `[cases]` setting.
    pub case_counts: &'a BTreeMap<String, usize>,
}

/// By check name, the name of each case and the case. A check that cannot be filled has no entry.
pub type DerivedCases = BTreeMap<String, Vec<(String, SharedCase)>>;

/// The parameters of one file of `grader generate`.
pub struct GenerateRequest {
    pub family: String,
    pub seed: Seed,
    pub index: usize,
    pub size: Option<usize>,
    pub is_java_serialized: bool,
}
