//! Paths inside the output directory.

use anyhow::{Result, ensure};
use std::path::{Component, Path, PathBuf};

/// Holds the lock, the journals, the cache, the graded sources and the backup of the results.
pub const STATE_DIRECTORY: &str = ".grader";

/// Joins `name` to `root`. Fails if `name` is absolute, contains `..` or passes through a symbolic link.
pub fn resolve_contained_path(root: &Path, name: &str) -> Result<PathBuf> {
    let mut path = root.to_path_buf();
    for component in Path::new(name).components() {
        path.push(component);
        ensure!(
            matches!(component, Component::Normal(_)) && !path.is_symlink(),
            "{} leads out of the output directory",
            path.display()
        );
    }
    Ok(path)
}
