//! Caches the compiled drivers between runs. It never contains student code.

use crate::sandbox::{Layer, Sandbox, is_usable_for_programs};
use anyhow::Result;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

const CHECKSUM_FILE: &str = "checksum";
/// Of each file. Hashing the whole of a precompiled header would slow every run.
const MAX_HASHED_BYTES: u64 = 1 << 20;

/// The cache directory for `key`, filled by `create_files` on a cache miss.
///
/// `create_files` runs in a scratch directory, and returns the relative paths of the files to cache.
pub fn get_or_create_entry(
    sandbox: &Sandbox,
    name: &str,
    key: &str,
    create_files: impl FnOnce(&Path) -> Result<Vec<PathBuf>>,
) -> Result<PathBuf> {
    let root = match find_shared_root(sandbox) {
        Some(root) => root,
        None => {
            let root = sandbox.create_scratch_directory()?.keep();
            crate::sandbox::make_executable(&root)?;
            root
        }
    };
    let directory = root.join(format_entry_name(name, key));
    if is_intact(&directory) {
        return Ok(directory);
    }
    tracing::debug!(?directory, "tool cache miss");
    let scratch_directory = sandbox.create_scratch_directory()?;
    let output_paths = create_files(scratch_directory.path())?;
    let staging_directory = tempfile::tempdir_in(&root)?;
    for file in output_paths {
        let destination = staging_directory.path().join(&file);
        fs::create_dir_all(destination.parent().unwrap_or(staging_directory.path()))?;
        fs::copy(scratch_directory.path().join(file), &destination)?;
        // A file that a power cut left half written would fail every later run.
        fs::File::options().write(true).open(destination)?.sync_all()?;
    }
    fs::write(staging_directory.path().join(CHECKSUM_FILE), compute_checksum(staging_directory.path())?)?;
    if !is_intact(&directory) {
        let _ = fs::remove_dir_all(&directory);
    }
    // A concurrent run may have created the same entry.
    match fs::rename(staging_directory.path(), &directory) {
        Err(error) if !is_intact(&directory) => Err(error.into()),
        _ => Ok(directory),
    }
}

/// The cache directory for `key`, if an earlier run created it.
pub fn find_entry(sandbox: &Sandbox, name: &str, key: &str) -> Option<PathBuf> {
    Some(find_shared_root(sandbox)?.join(format_entry_name(name, key)))
        .filter(|directory| is_intact(directory))
}

/// False once a file has been deleted, truncated or overwritten, as by a cleaner of caches.
fn is_intact(directory: &Path) -> bool {
    let stored = fs::read_to_string(directory.join(CHECKSUM_FILE));
    stored.is_ok_and(|stored| compute_checksum(directory).is_ok_and(|actual| actual == stored))
}

fn compute_checksum(directory: &Path) -> Result<String> {
    let mut hasher = blake3::Hasher::new();
    for entry in walkdir::WalkDir::new(directory).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() && entry.file_name() != CHECKSUM_FILE {
            let file = fs::File::open(entry.path())?;
            hasher.update(entry.file_name().as_encoded_bytes()).update(&file.metadata()?.len().to_le_bytes());
            hasher.update_reader(file.take(MAX_HASHED_BYTES))?;
        }
    }
    Ok(hasher.finalize().to_string())
}

fn format_entry_name(name: &str, key: &str) -> String {
    format!("{name}-{}", &crate::support::text::compute_hash_hex(key.as_bytes())[..16])
}

/// The user's cache directory, if it is writable and workers can execute files in it.
fn find_shared_root(sandbox: &Sandbox) -> Option<PathBuf> {
    let root = dirs::cache_dir().filter(|_| !sandbox.has_layer(Layer::OtherUser))?.join("pathgrader");
    fs::create_dir_all(&root).and_then(|()| tempfile::tempfile_in(&root)).ok()?;
    is_usable_for_programs(&root).then_some(root)
}
