//! A submitted file, as it is graded and stored.

use crate::support::text::compute_hash_hex;
use serde::{Deserialize, Serialize};

/// A source file, decoded, with `\n` line endings.
#[derive(Clone, Serialize, Deserialize)]
pub struct Source {
    /// Within the submission, as it was handed in.
    pub path: String,
    /// The file name that it was meant to have.
    pub name: String,
    pub text: String,
    /// The required classes, or file stem, that it stands for. None for a helper or a data file.
    pub provides: Vec<String>,
}

pub fn hash_sources(sources: &[Source]) -> String {
    compute_hash_hex(&serde_json::to_vec(sources).unwrap_or_default())
}
