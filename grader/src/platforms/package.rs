//! A set of files, written as a zip archive or as a directory.

use crate::support::files::{WriteError, WriteOptions, has_extension, write_atomically};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;

struct PackageFile {
    bytes: Vec<u8>,
    is_executable: bool,
}

/// Files by their relative path, with `/` between its components.
#[derive(Default)]
pub struct Package(BTreeMap<String, PackageFile>);

pub fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

impl Package {
    pub fn add_file(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), PackageFile { bytes: bytes.into(), is_executable: false });
    }

    pub fn add_executable(&mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.0.insert(name.into(), PackageFile { bytes: bytes.into(), is_executable: true });
    }

    pub fn with_parent_directory(self, directory: &str) -> Self {
        Self(self.0.into_iter().map(|(name, file)| (format!("{directory}/{name}"), file)).collect())
    }

    /// `output_path` appears whole or not at all, and replaces nothing but an empty directory.
    pub fn write_to_path(&self, output_path: &Path) -> Result<()> {
        let is_empty_directory = !is_zip(output_path)
            && fs::read_dir(output_path).is_ok_and(|mut entries| entries.next().is_none());
        ensure!(
            is_empty_directory || fs::symlink_metadata(output_path).is_err(),
            "{} already exists, so it is not overwritten; remove it, or choose another --out",
            output_path.display()
        );
        tracing::debug!(path = %output_path.display(), file_count = self.0.len(), "writing a package");
        if is_zip(output_path) {
            let options = WriteOptions { is_create_new: true, ..WriteOptions::default() };
            return Ok(write_atomically(output_path, &self.to_zip()?, options)?);
        }
        let outcome = if is_empty_directory {
            self.fill_directory(output_path)
        } else {
            self.create_directory(output_path)
        };
        Ok(outcome.map_err(|source| WriteError { path: output_path.into(), source })?)
    }

    fn to_zip(&self) -> Result<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, file) in &self.0 {
            let mode = if file.is_executable { 0o755 } else { 0o644 };
            zip.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
            zip.write_all(&file.bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Stages the files beside `directory`, which does not exist, and creates it with one rename.
    fn create_directory(&self, directory: &Path) -> io::Result<()> {
        let directory = std::path::absolute(directory)?;
        let parent = directory.parent().unwrap_or(&directory);
        fs::create_dir_all(parent)?;
        let temp_directory = tempfile::tempdir_in(parent)?;
        let staging_directory = temp_directory.path().join("package");
        self.write_files(&staging_directory)?;
        fs::rename(staging_directory, &directory)
    }

    /// Stages the files inside the empty `directory`, which is not replaced: it may be the working directory.
    fn fill_directory(&self, directory: &Path) -> io::Result<()> {
        let staging_directory = tempfile::tempdir_in(directory)?;
        self.write_files(staging_directory.path())?;
        for entry in fs::read_dir(staging_directory.path())? {
            let entry = entry?;
            fs::rename(entry.path(), directory.join(entry.file_name()))?;
        }
        Ok(())
    }

    fn write_files(&self, root: &Path) -> io::Result<()> {
        for (name, file) in &self.0 {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap_or(root))?;
            fs::write(&path, &file.bytes)?;
            if file.is_executable {
                crate::sandbox::make_executable(&path)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_directory_write_is_a_write_error_and_leaves_no_file() {
        let mut package = Package::default();
        // The second file fails, since its parent is the first.
        package.add_file("file", "");
        package.add_file("file/child", "");
        let directory = tempfile::tempdir().unwrap();
        for output_path in [directory.path().join("new"), directory.path().into()] {
            let error = package.write_to_path(&output_path).unwrap_err();
            assert_eq!(error.downcast_ref::<WriteError>().unwrap().path, output_path);
            assert_eq!(fs::read_dir(directory.path()).unwrap().count(), 0);
        }
    }
}
