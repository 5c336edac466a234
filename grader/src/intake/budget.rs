//! Reads one submission's files and opens its archives, within the limits on their total size.

use super::archive_format::ArchiveFormat;
use super::limits::{
    MAX_ARCHIVE_DEPTH, MAX_ARCHIVE_ENTRIES, MAX_DATA_FILE_BYTES, MAX_SOURCE_BYTES, MAX_TOTAL_ARCHIVE_BYTES,
    MAX_TOTAL_SOURCE_BYTES,
};
use super::names::{SubmissionMatcher, is_notebook_name};
use super::notebook::extract_notebook_code;
use super::read_error::ReadError;
use super::tree::{Node, list_archive_entries};
use std::fs::File;
use std::io::{BufReader, Cursor};

/// The unused part of one submission's limits.
pub struct Budget {
    source_bytes: u64,
    archive_bytes: u64,
    entry_count: usize,
}

impl Budget {
    pub fn new() -> Self {
        Self {
            source_bytes: MAX_TOTAL_SOURCE_BYTES,
            archive_bytes: MAX_TOTAL_ARCHIVE_BYTES,
            entry_count: MAX_ARCHIVE_ENTRIES,
        }
    }

    /// Of a notebook, returns only the code. Its outputs do not count against the limits on sources.
    pub fn read_source(&mut self, node: &Node) -> Result<Vec<u8>, ReadError> {
        let mut node = node.clone();
        if is_notebook_name(node.get_name()) {
            let code = extract_notebook_code(&self.read_large_file(&node)?)?;
            node = node.with_bytes(code.into_bytes());
        }
        node.read_bytes(MAX_SOURCE_BYTES, &mut self.source_bytes, || {
            let (file_limit, total_limit) = (MAX_SOURCE_BYTES >> 20, MAX_TOTAL_SOURCE_BYTES >> 20);
            format!("a source file is at most {file_limit} MiB, and all together {total_limit} MiB")
        })
    }

    pub fn read_data_file(&mut self, node: &Node) -> Result<Vec<u8>, ReadError> {
        node.read_bytes(MAX_DATA_FILE_BYTES, &mut self.source_bytes, || {
            let (file_limit, total_limit) = (MAX_DATA_FILE_BYTES >> 20, MAX_TOTAL_SOURCE_BYTES >> 20);
            format!("a data file is at most {file_limit} MiB, and all with the sources {total_limit} MiB")
        })
    }

    /// Reads a nested archive, a notebook or a platform's metadata, which may exceed the limit on a source file.
    pub fn read_large_file(&mut self, node: &Node) -> Result<Vec<u8>, ReadError> {
        node.read_bytes(MAX_TOTAL_ARCHIVE_BYTES, &mut self.archive_bytes, || {
            format!("nested archives are at most {} MiB in total", MAX_TOTAL_ARCHIVE_BYTES >> 20)
        })
    }

    /// The entries of `archive`, with its path as their prefix.
    pub fn open_archive(&mut self, archive: &Node) -> Result<Vec<Node>, ReadError> {
        let format = archive.get_archive_format().ok_or(ReadError::new("it is not an archive"))?;
        let (prefix, max_entry_count) = (&archive.path, self.entry_count);
        let mut nodes = match archive.get_disk_path() {
            Some(path) => {
                let reader = BufReader::new(File::open(path)?);
                list_archive_entries(reader, format, prefix, max_entry_count, &mut self.archive_bytes)
            }
            None => {
                let reader = Cursor::new(self.read_large_file(archive)?);
                list_archive_entries(reader, format, prefix, max_entry_count, &mut self.archive_bytes)
            }
        }?;
        self.entry_count -= nodes.len();
        nodes.iter_mut().for_each(|node| node.upload_order = archive.upload_order);
        Ok(nodes)
    }

    /// Whether `node` is a jar without any required source.
    pub fn is_library(&mut self, node: &Node, matcher: &SubmissionMatcher) -> bool {
        node.get_archive_format() == Some(ArchiveFormat::Jar)
            && match self.open_archive(node) {
                Ok(entries) => !entries.iter().any(|entry| matcher.is_required(entry.get_name())),
                Err(error) => !error.is_os_error,
            }
    }

    /// `nodes`, with each archive replaced by its entries, or by an unreadable node if it cannot be opened.
    pub fn expand_archives(&mut self, mut nodes: Vec<Node>, matcher: &SubmissionMatcher) -> Vec<Node> {
        // Libraries must not exhaust the limits of the student's own archives.
        let mut library_budget = Self::new();
        for depth in 0..=MAX_ARCHIVE_DEPTH {
            let mut expanded = Vec::new();
            for node in nodes {
                if !node.is_archive()
                    || node.get_read_error().is_some()
                    || library_budget.is_library(&node, matcher)
                {
                    expanded.push(node);
                    continue;
                }
                let entries = if depth < MAX_ARCHIVE_DEPTH {
                    self.open_archive(&node)
                } else {
                    Err(ReadError::new(format!("archives nest at most {MAX_ARCHIVE_DEPTH} deep")))
                };
                expanded.extend(entries.unwrap_or_else(|error| vec![node.with_read_error(error)]));
            }
            nodes = expanded;
        }
        nodes
    }
}
