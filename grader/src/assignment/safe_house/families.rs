//! Generates the map of a check from its case families.

use super::checks::{Check, CheckKind};
use generators::Seed;
use generators::house::{FAMILIES, MapFamily, MapInput};
use solver::map::TileCostTable;

pub fn get_family(name: &str) -> &'static MapFamily {
    FAMILIES.iter().find(|family| family.name == name).expect("callers pass names from the list of families")
}

/// Returns the name and input of the case at `index`, or `None` if `check` is not a map check.
pub fn generate_map_input(
    check: &Check,
    seed: Seed,
    index: usize,
    size: Option<usize>,
    cost_table: TileCostTable,
) -> Option<(String, MapInput)> {
    let CheckKind::Map(_, families) = check.kind else { return None };
    let (name, index) = (families[index % families.len()], index / families.len());
    // Advisory cases often time out, and a small map has a short time limit.
    let size = size.or((!check.is_scored()).then_some(4 + index % 2));
    Some((format!("{name}-{index}"), get_family(name).generate_case(seed, index, size, cost_table)))
}
