//! Caches derived suites in the user's cache directory, which no submission can supply or read.
//!
//! An entry reveals the cases of a secret seed, so only its owner can read it. A failure is a cache miss.

use crate::support::files::hash_own_binary;
use crate::support::json::parse_json;
use crate::support::text::compute_hash_hex;
use anyhow::{Context, Result, ensure};
use generators::derive::DerivedSuite;
use std::fs;
use std::path::{Path, PathBuf};

const MAX_ENTRY_COUNT: usize = 64;

/// `key` identifies every input of `derive_suite` but the grader itself.
pub fn get_or_derive_suite(
    key: &str,
    derive_suite: impl FnOnce() -> Result<DerivedSuite>,
) -> Result<DerivedSuite> {
    let path = get_entry_path(key).inspect_err(|error| tracing::debug!("no suite cache: {error:#}")).ok();
    if let Some(suite) = path.as_ref().and_then(|path| parse_json(&fs::read(path).ok()?).ok()) {
        tracing::debug!("suite cache hit");
        return Ok(suite);
    }
    let suite = derive_suite()?;
    if let Some(Err(error)) = path.map(|path| write_entry(&path, &suite)) {
        tracing::debug!("failed to cache the suite: {error:#}");
    }
    Ok(suite)
}

fn get_entry_path(key: &str) -> Result<PathBuf> {
    let directory = dirs::cache_dir().context("the user has no cache directory")?.join("pathgrader-suites");
    fs::create_dir_all(&directory)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        ensure!(
            fs::metadata(&directory)?.uid() == rustix::process::geteuid().as_raw(),
            "another user owns it"
        );
        fs::set_permissions(&directory, fs::Permissions::from_mode(0o700))?;
    }
    ensure!(!directory.is_symlink(), "it is a link");
    Ok(directory.join(compute_hash_hex(format!("{} {key}", hash_own_binary()?).as_bytes())))
}

/// Also removes the oldest entries beyond `MAX_ENTRY_COUNT`.
fn write_entry(path: &Path, suite: &DerivedSuite) -> Result<()> {
    let directory = path.parent().context("the entry has no directory")?;
    let file = tempfile::NamedTempFile::new_in(directory)?;
    fs::write(&file, serde_json::to_vec(suite)?)?;
    file.persist(path)?;
    let mut entries: Vec<_> = fs::read_dir(directory)?.flatten().collect();
    entries.sort_by_cached_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
    Ok(entries.iter().rev().skip(MAX_ENTRY_COUNT).try_for_each(|entry| fs::remove_file(entry.path()))?)
}
