//! Files written outside the output directory. Only an unmodified earlier export is ever replaced.

use super::journal::Journal;
use super::output_directory::OutputDirectory;
use super::paths::{STATE_DIRECTORY, resolve_contained_path};
use crate::support::files::{WriteOptions, write_atomically};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

fn get_journal_name(path: &Path) -> io::Result<String> {
    Ok(std::path::absolute(path)?.to_string_lossy().into_owned())
}

fn is_unmodified_export(journal: &Journal, name: &str) -> bool {
    !Path::new(name).is_symlink() && fs::read(name).is_ok_and(|bytes| journal.has_version(name, &bytes))
}

impl OutputDirectory {
    /// Writes each of `files` atomically, or none if one would overwrite a file that the grader did not write.
    /// Removes the earlier exports under `destination` that are not in `files`.
    pub fn write_exports(&self, destination: &Path, files: &BTreeMap<PathBuf, Vec<u8>>) -> Result<()> {
        let mut journal = Journal::read_file(&resolve_contained_path(
            self.get_root(),
            &format!("{STATE_DIRECTORY}/exported"),
        )?)?;
        let mut files_by_name = BTreeMap::new();
        for (path, bytes) in files {
            let name = get_journal_name(path)?;
            ensure!(
                path.symlink_metadata().is_err() || is_unmodified_export(&journal, &name),
                "{} is not as the grader wrote it, so it is not overwritten; \
                 move it, or choose another path with --out",
                path.display()
            );
            files_by_name.insert(name, (path, bytes));
        }
        let destination_name = get_journal_name(destination)?;
        for name in journal.iter_names().filter(|name| Path::new(name).starts_with(&destination_name)) {
            if !files_by_name.contains_key(name) && is_unmodified_export(&journal, name) {
                fs::remove_file(name).with_context(|| format!("cannot remove {name}"))?;
                let _ = Path::new(name).parent().map(fs::remove_dir);
            }
        }
        for (name, (path, bytes)) in files_by_name {
            journal.record_version(&name, bytes)?;
            write_atomically(path, bytes, WriteOptions::default())?;
        }
        tracing::debug!(destination = %destination.display(), file_count = files.len(), "exported files");
        Ok(())
    }
}
