//! Locks the output directory, and writes reports into it without losing a user's edits.

use super::journal::Journal;
use super::paths::{STATE_DIRECTORY, resolve_contained_path};
use crate::support::files::{WriteOptions, write_atomically};
use crate::support::text::compute_hash_hex;
use anyhow::{Context, Result, bail, ensure};
use std::collections::HashSet;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

// Names under `STATE_DIRECTORY`.
pub(super) const LOCK_FILE_NAME: &str = "lock";
const JOURNAL_FILE_NAME: &str = "written";
const TEMP_DIRECTORY_NAME: &str = "drafts";

/// An output directory on which this process holds an exclusive lock.
pub struct OutputDirectory {
    root: PathBuf,
    temp_directory: PathBuf,
    journal: Mutex<Journal>,
    _lock: File,
}

impl OutputDirectory {
    pub fn open_locked(root: &Path) -> Result<Self> {
        Self::acquire_lock(root)
            .with_context(|| format!("cannot use the output directory {}", root.display()))
    }

    fn acquire_lock(root: &Path) -> Result<Self> {
        let resolve_state_path = |name| resolve_contained_path(root, &format!("{STATE_DIRECTORY}/{name}"));
        let lock_path = resolve_state_path(LOCK_FILE_NAME)?;
        let journal_path = resolve_state_path(JOURNAL_FILE_NAME)?;
        let temp_directory = resolve_state_path(TEMP_DIRECTORY_NAME)?;
        fs::create_dir_all(&temp_directory)?;
        // Windows does not lock a file that is opened for append only.
        let lock = File::options().create(true).read(true).write(true).truncate(false).open(lock_path)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                bail!("another run is using it; wait for that run, or choose another directory with --out")
            }
            other => other?,
        }
        // A killed run can leave temporary files.
        for temp_file in fs::read_dir(&temp_directory)? {
            fs::remove_file(temp_file?.path())?;
        }
        let journal = Mutex::new(Journal::read_file(&journal_path)?);
        tracing::debug!(root = %root.display(), "locked the output directory");
        Ok(Self { root: root.into(), temp_directory, journal, _lock: lock })
    }

    pub fn get_root(&self) -> &Path {
        &self.root
    }

    pub(super) fn lock_journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the report `name` exists with content that the grader did not write.
    pub fn is_edited(&self, name: &str) -> bool {
        fs::read(self.root.join(name)).is_ok_and(|bytes| !self.lock_journal().has_version(name, &bytes))
    }

    /// Saves `bytes`, the edited content of `name`, under `edited/`.
    pub(super) fn save_edited_copy(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let copy_name = format!("edited/{}/{name}", &compute_hash_hex(bytes)[..8]);
        self.replace_file(&copy_name, bytes, false)?;
        let copy_path = self.root.join(copy_name);
        tracing::warn!("{name} had been edited; that version is now {}", copy_path.display());
        Ok(())
    }

    /// Fails if writing `name` would overwrite a file that the grader did not write.
    pub fn ensure_writable(&self, name: &str) -> Result<()> {
        let path = resolve_contained_path(&self.root, name)?;
        ensure!(
            self.lock_journal().has_name(name) || !path.exists(),
            "{} was not written by the grader, so it is not overwritten; \
             move it, or choose another directory with --out",
            path.display()
        );
        Ok(())
    }

    /// Writes the report `name`. If the previous version was edited, it is first copied to `edited/`.
    pub fn write_report(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let old_bytes = fs::read(resolve_contained_path(&self.root, name)?).ok();
        let is_changed = old_bytes.as_deref() != Some(bytes);
        if is_changed {
            self.ensure_writable(name)?;
            if let Some(edited_bytes) = old_bytes.filter(|old| !self.lock_journal().has_version(name, old)) {
                self.save_edited_copy(name, &edited_bytes)?;
            }
        }
        self.lock_journal().record_version(name, bytes)?;
        if is_changed { self.replace_file(name, bytes, false) } else { Ok(()) }
    }

    /// Deletes the unedited reports that are not in `current_names`, and compacts the journal.
    pub fn remove_stale_reports(&self, current_names: &HashSet<String>) -> Result<()> {
        let mut journal = self.lock_journal();
        let mut removed_count = 0;
        for name in journal.iter_names().filter(|name| !current_names.contains(*name)) {
            if let Ok(path) = resolve_contained_path(&self.root, name)
                && fs::read(&path).is_ok_and(|bytes| journal.has_version(name, &bytes))
            {
                fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
                removed_count += 1;
            }
        }
        tracing::debug!(removed_count, "removed stale reports");
        let journal_name = format!("{STATE_DIRECTORY}/{JOURNAL_FILE_NAME}");
        self.replace_file(&journal_name, journal.format_latest_versions(current_names).as_bytes(), false)?;
        *journal = Journal::read_file(&self.root.join(journal_name))?;
        Ok(())
    }

    /// Writes `name` atomically, without consulting or updating the journal.
    pub(super) fn replace_file(&self, name: &str, bytes: &[u8], should_fsync: bool) -> Result<()> {
        let options =
            WriteOptions { should_fsync, is_create_new: false, temp_directory: Some(&self.temp_directory) };
        Ok(write_atomically(&resolve_contained_path(&self.root, name)?, bytes, options)?)
    }
}
