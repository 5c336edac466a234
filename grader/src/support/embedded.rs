//! The files that are embedded in the binary.

use super::files::format_relative_path;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;

/// The programs that host students' code.
pub static DRIVERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/drivers");
/// The blank sources that students start from.
pub static STARTERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/starters");

/// The text of every file in and under `directory` of `root`, by its path relative to `directory`.
pub fn list_embedded_files(root: &'static Dir, directory: &str) -> BTreeMap<String, &'static str> {
    let (mut files, mut pending) = (BTreeMap::new(), Vec::from_iter(root.get_dir(directory)));
    while let Some(subdirectory) = pending.pop() {
        pending.extend(subdirectory.dirs());
        // Python leaves compiled files beside a driver that is run from the source tree.
        let texts = subdirectory.files().filter_map(|file| Some((file.path(), file.contents_utf8()?)));
        files.extend(texts.map(|(path, text)| (format_relative_path(directory.as_ref(), path), text)));
    }
    files
}
