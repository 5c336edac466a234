//! The names of the files that the grader wrote, with their hashes.
//!
//! An entry is appended before its file is written, so a crash between the two never leaves an untracked file.

use crate::support::files::WriteError;
use crate::support::text::compute_hash_hex;
use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct Journal {
    path: PathBuf,
    /// For each name, oldest first.
    hashes: BTreeMap<String, Vec<String>>,
}

/// The leading line break terminates a previous entry that a full disk truncated.
fn format_entry(name: &str, hash: &str) -> String {
    format!("\n{hash} {name}")
}

impl Journal {
    pub fn read_file(path: &Path) -> io::Result<Self> {
        let mut hashes: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let bytes = if path.exists() { fs::read(path)? } else { Vec::new() };
        for (hash, name) in String::from_utf8_lossy(&bytes).lines().filter_map(|line| line.split_once(' ')) {
            hashes.entry(name.into()).or_default().push(hash.into());
        }
        Ok(Self { path: path.into(), hashes })
    }

    pub fn iter_names(&self) -> impl Iterator<Item = &String> {
        self.hashes.keys()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.hashes.contains_key(name)
    }

    pub fn has_version(&self, name: &str, bytes: &[u8]) -> bool {
        self.hashes.get(name).is_some_and(|hashes| hashes.contains(&compute_hash_hex(bytes)))
    }

    pub fn record_version(&mut self, name: &str, bytes: &[u8]) -> Result<(), WriteError> {
        let hash = compute_hash_hex(bytes);
        let hashes = self.hashes.entry(name.into()).or_default();
        if hashes.last() != Some(&hash) {
            File::options()
                .create(true)
                .append(true)
                .open(&self.path)
                .and_then(|mut file| file.write_all(format_entry(name, &hash).as_bytes()))
                .map_err(|source| WriteError { path: self.path.clone(), source })?;
            hashes.push(hash);
        }
        Ok(())
    }

    /// The text of a journal with only the latest hash of each of `current_names`.
    pub fn format_latest_versions(&self, current_names: &HashSet<String>) -> String {
        let entries = self.hashes.iter().filter(|(name, _)| current_names.contains(*name));
        entries.filter_map(|(name, hashes)| Some(format_entry(name, hashes.last()?))).collect()
    }
}
