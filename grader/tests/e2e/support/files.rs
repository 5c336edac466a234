//! In-memory file trees.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

/// File contents by relative path, with `/` as the separator.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Reads every regular file under `directory`, recursively.
pub fn read_files(directory: &Path) -> Files {
    let entries = WalkDir::new(directory).into_iter().map(Result::unwrap);
    let read_entry = |entry: walkdir::DirEntry| {
        let path = entry.path().strip_prefix(directory).unwrap().to_string_lossy().replace('\\', "/");
        (path, fs::read(entry.path()).unwrap())
    };
    entries.filter(|entry| entry.file_type().is_file()).map(read_entry).collect()
}

pub fn create_file_map(path: &str, bytes: impl Into<Vec<u8>>) -> Files {
    Files::from([(path.to_owned(), bytes.into())])
}

pub fn merge_files<const N: usize>(parts: [Files; N]) -> Files {
    parts.into_iter().flatten().collect()
}

/// Applies `edit` to the text of each file.
pub fn map_contents<T: Into<Vec<u8>>>(files: Files, edit: impl Fn(String) -> T) -> Files {
    files.into_iter().map(|(path, bytes)| (path, edit(String::from_utf8(bytes).unwrap()).into())).collect()
}

pub fn map_paths(files: Files, rename: impl Fn(&str) -> String) -> Files {
    files.into_iter().map(|(path, bytes)| (rename(&path), bytes)).collect()
}

pub fn prefix_paths(prefix: &str, files: Files) -> Files {
    map_paths(files, |path| format!("{prefix}{path}"))
}

pub fn create_zip(files: &Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(path.as_str(), SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Encodes `text` as UTF-16LE with a byte order mark.
pub fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
