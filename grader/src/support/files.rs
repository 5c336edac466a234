//! Atomic writes, and tests on paths.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// An output could not be written. It is an I/O failure whatever its `source`, never bad usage.
#[derive(Debug, thiserror::Error)]
#[error("failed to write {}; fix the cause and rerun the same command to resume", path.display())]
pub struct WriteError {
    pub path: PathBuf,
    pub source: io::Error,
}

/// How [`write_atomically`] treats its file.
#[derive(Clone, Copy, Default)]
pub struct WriteOptions<'a> {
    /// Syncs the file to disk, so that it survives a power cut.
    pub should_fsync: bool,
    /// Fails if the file exists.
    pub is_create_new: bool,
    /// Where the temporary file is made, on the same file system. By default, beside the destination.
    pub temp_directory: Option<&'a Path>,
}

/// Writes `bytes` to `path`, creating its directory. A reader sees the old file or the new one, even after a crash.
pub fn write_atomically(path: &Path, bytes: &[u8], options: WriteOptions) -> Result<(), WriteError> {
    let write = || {
        let absolute_path = std::path::absolute(path)?;
        let directory = absolute_path.parent().unwrap_or(&absolute_path);
        fs::create_dir_all(directory)?;
        // `File::create_new` gives the permissions of the umask, where `tempfile` would make the file private.
        let mut file = tempfile::Builder::new()
            .make_in(options.temp_directory.unwrap_or(directory), |path| fs::File::create_new(path))?;
        file.write_all(bytes)?;
        if options.should_fsync {
            file.as_file().sync_all()?;
        }
        if options.is_create_new { file.persist_noclobber(path) } else { file.persist(path) }?;
        Ok(())
    };
    write().map_err(|source| WriteError { path: path.into(), source })
}

/// The hash of the running executable, which identifies the grader more exactly than its version does.
pub fn hash_own_binary() -> io::Result<blake3::Hash> {
    static HASH: OnceLock<blake3::Hash> = OnceLock::new();
    if let Some(hash) = HASH.get() {
        return Ok(*hash);
    }
    let hash = blake3::Hasher::new().update_reader(fs::File::open(std::env::current_exe()?)?)?.finalize();
    Ok(*HASH.get_or_init(|| hash))
}

/// Whether `inner` is `outer` or is under it, once links are resolved. False if either does not exist.
pub fn is_path_within(inner: &Path, outer: &Path) -> bool {
    dunce::canonicalize(inner)
        .is_ok_and(|inner| dunce::canonicalize(outer).is_ok_and(|outer| inner.starts_with(outer)))
}

/// Whether `path` ends in `.extension`, in any case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}

/// `path` relative to `base`, with `/` between its components.
pub fn format_relative_path(base: &Path, path: &Path) -> String {
    let components =
        path.strip_prefix(base).unwrap_or(path).iter().map(|component| component.to_string_lossy());
    components.collect::<Vec<_>>().join("/")
}
