//! Selects the seed of a run.

use crate::intake::IntakeRecord;
use crate::model::results::{Results, SuiteKind};
use crate::model::settings::PUBLIC_SEED;

/// Returns `explicit_seed`, else the output directory's, else one derived from `class`, else the public seed.
/// `class` is the whole class before sharding, or `None` for one submission. A full run on a class stores its seed.
pub fn select_seed(
    explicit_seed: Option<u64>,
    kind: SuiteKind,
    class: Option<&[IntakeRecord]>,
    results: &mut Results,
) -> u64 {
    let known_seed = explicit_seed.or(results.class_seed.filter(|_| kind != SuiteKind::Quick));
    match class.filter(|_| kind == SuiteKind::All) {
        Some(records) => *results.class_seed.insert(known_seed.unwrap_or_else(|| derive_seed(records))),
        None => known_seed.unwrap_or(PUBLIC_SEED),
    }
}

/// Independent of ids and order. No student can compute it without every other student's sources.
fn derive_seed(records: &[IntakeRecord]) -> u64 {
    let mut hashes: Vec<&str> = records.iter().map(|record| record.source_hash.as_str()).collect();
    hashes.sort_unstable();
    let &[a, b, c, d, e, f, g, h, ..] = blake3::hash(hashes.concat().as_bytes()).as_bytes();
    // 53 bits are exact in TOML and in every JSON parser.
    u64::from_le_bytes([a, b, c, d, e, f, g, h]) >> 11
}
