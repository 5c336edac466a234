//! The example assignments of `grader new`, which `build.rs` compresses.

use super::package::Package;
use anyhow::{Result, anyhow, ensure};
use std::path::Path;

/// Deflated: each file's path and text, each followed by a NUL.
const ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/examples.deflate"));

pub fn list_example_names() -> impl Iterator<Item = &'static str> {
    env!("EXAMPLE_NAMES").split(' ')
}

pub fn write_example(example_name: &str, directory: &Path) -> Result<()> {
    ensure!(
        directory.read_dir().map_or(!directory.exists(), |mut entries| entries.next().is_none()),
        "{} already exists, so it is not overwritten; name a new or empty directory",
        directory.display()
    );
    let bytes = miniz_oxide::inflate::decompress_to_vec(ARCHIVE).map_err(|error| anyhow!("{error}"))?;
    let fields: Vec<&str> = str::from_utf8(&bytes)?.split_terminator('\0').collect();
    let mut package = Package::default();
    for [path, text] in fields.as_chunks().0 {
        if let Some(relative_path) = path.strip_prefix(&format!("{example_name}/")) {
            package.add_file(relative_path, *text);
        }
    }
    package.write_to_path(directory)
}
