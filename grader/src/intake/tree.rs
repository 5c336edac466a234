//! Lists directories and archives as nodes. Nothing is extracted to disk, and no link is followed.

use super::archive_format::{
    ArchiveFormat, is_archive_name, is_unsupported_archive_name, parse_archive_name,
};
use super::entry_names::{NameTable, decode_file_name, decode_zip_name, split_zip_name};
use super::limits::{MAX_INPUT_ENTRIES, MAX_PATH_BYTES, MAX_PATH_DEPTH, MAX_TOTAL_ARCHIVE_BYTES};
use super::names::get_tool_markers;
use super::read_error::ReadError;
use super::sequential_archive::{EntryData, create_entry_limit_error, read_7z_entries, read_tar_entries};
use anyhow::{Result, ensure};
use std::cell::RefCell;
use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use zip::ZipArchive;

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

#[derive(Clone)]
enum Content {
    Directory,
    Disk(PathBuf),
    ZipEntry(Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>, usize),
    Memory(Rc<Vec<u8>>),
    Unreadable(ReadError),
}

#[derive(Clone)]
pub struct Node {
    pub path: Vec<String>,
    content: Content,
    /// Higher for a file that a platform received later.
    pub upload_order: u64,
    /// An archive entry's, in seconds since the Unix epoch. 0 on disk, where a timestamp is only the time of the copy.
    pub modified_time: u64,
    /// Whether its path was given on the command line, in which case no other version is graded instead.
    pub is_explicit: bool,
}

/// Whether `name` is a hidden file or the output of a tool.
fn is_ignored_name(name: &str) -> bool {
    name.starts_with('.') && name != ".."
        || matches!(name, "__MACOSX" | "__pycache__" | "Thumbs.db" | "desktop.ini")
        || matches!(name, "node_modules" | "site-packages" | "CMakeFiles")
}

impl Node {
    fn new(path: Vec<String>, content: Content) -> Self {
        Self { path, content, upload_order: 0, modified_time: 0, is_explicit: false }
    }

    /// The node at `components` under `prefix`. A path past the limits is truncated, and its node is unreadable.
    fn from_components<'a>(
        prefix: &[String],
        components: impl Iterator<Item = &'a [u8]>,
        mut content: Content,
        names: &mut NameTable,
    ) -> Self {
        let mut path = prefix.to_vec();
        let mut byte_count: usize = prefix.iter().map(|name| name.len() + 1).sum();
        for component in components {
            if path.len() >= MAX_PATH_DEPTH || byte_count + component.len() > MAX_PATH_BYTES {
                path.push("…".into());
                content = Content::Unreadable(ReadError::new(format!(
                    "a path has at most {MAX_PATH_DEPTH} components and {MAX_PATH_BYTES} bytes"
                )));
                break;
            }
            byte_count += component.len() + 1;
            let name = names.get_name(&path, component);
            // A directory that contains only ignored files may still be a student's.
            if is_ignored_name(&name) {
                return Self::new(path, Content::Directory);
            }
            if name == ".." {
                content = Content::Unreadable(ReadError::new("its path has a `..` component"));
            }
            path.push(name);
        }
        Self::new(path, content)
    }

    /// The node of `file`, with its name as the only path component.
    pub fn from_path(file: &Path) -> Self {
        Self::from_path_under(file.parent().unwrap_or(file), file)
    }

    /// The node of `file`, with a path relative to `root`.
    pub fn from_path_under(root: &Path, file: &Path) -> Self {
        Self::new(get_components(root, file).map(decode_file_name).collect(), Content::Disk(file.into()))
    }

    pub fn get_name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn format_path(&self) -> String {
        self.path.join("/")
    }

    pub fn is_directory(&self) -> bool {
        matches!(self.content, Content::Directory)
    }

    pub fn is_archive(&self) -> bool {
        !self.is_directory() && is_archive_name(self.get_name())
    }

    pub fn get_archive_format(&self) -> Option<ArchiveFormat> {
        parse_archive_name(self.get_name()).filter(|_| !self.is_directory()).map(|(_, format)| format)
    }

    pub fn is_top_level_file(&self) -> bool {
        self.path.len() == 1 && !self.is_directory()
    }

    pub fn get_disk_path(&self) -> Option<&Path> {
        if let Content::Disk(path) = &self.content { Some(path) } else { None }
    }

    pub fn with_bytes(self, bytes: Vec<u8>) -> Self {
        Self { content: Content::Memory(Rc::new(bytes)), ..self }
    }

    pub fn with_read_error(self, error: ReadError) -> Self {
        Self { content: Content::Unreadable(error), ..self }
    }

    /// The read error, if it is known without reading.
    pub fn get_read_error(&self) -> Option<ReadError> {
        match &self.content {
            Content::Unreadable(error) => Some(error.clone()),
            _ => is_unsupported_archive_name(self.get_name())
                .then(|| ReadError::new("only zip, jar, 7z, tar and tar.gz archives are opened")),
        }
    }

    /// Reads at most `max_bytes`, whatever size an archive declares, and subtracts the bytes read from
    /// `remaining_bytes`. A file that exceeds either fails with the message of `describe_limit`.
    pub fn read_bytes(
        &self,
        max_bytes: u64,
        remaining_bytes: &mut u64,
        describe_limit: impl Fn() -> String,
    ) -> Result<Vec<u8>, ReadError> {
        if let Some(error) = self.get_read_error() {
            return Err(error);
        }
        let (mut bytes, limit) = (Vec::new(), max_bytes.min(*remaining_bytes));
        let byte_count = match &self.content {
            Content::Disk(path) => File::open(path)?.take(limit + 1).read_to_end(&mut bytes),
            Content::ZipEntry(archive, index) => {
                archive.borrow_mut().by_index(*index)?.take(limit + 1).read_to_end(&mut bytes)
            }
            Content::Memory(data) => data.as_slice().take(limit + 1).read_to_end(&mut bytes),
            _ => return Err(ReadError::new("it is a directory")),
        };
        *remaining_bytes = remaining_bytes.saturating_sub(bytes.len() as u64);
        if byte_count? as u64 > limit {
            return Err(ReadError::new(describe_limit()));
        }
        Ok(bytes)
    }
}

fn get_components<'a>(root: &Path, path: &'a Path) -> impl Iterator<Item = &'a [u8]> {
    path.strip_prefix(root).unwrap_or(path).iter().map(OsStr::as_encoded_bytes)
}

/// Lists `root` recursively, without `skipped_directory`.
pub fn list_directory(root: &Path, skipped_directory: Option<&Path>) -> Result<Vec<Node>> {
    let is_included = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_tool_output = get_tool_markers(&name).iter().any(|marker| entry.path().join(marker).exists());
        entry.depth() == 0
            || !(is_ignored_name(&name) || is_tool_output || Some(entry.path()) == skipped_directory)
    };
    let walk = walkdir::WalkDir::new(root).min_depth(1).max_depth(MAX_PATH_DEPTH + 1).sort_by_file_name();
    let (mut nodes, mut names) = (Vec::new(), NameTable::new(decode_file_name));
    for entry in walk.into_iter().filter_entry(is_included) {
        let (path, content) = match entry {
            Ok(entry) if entry.file_type().is_dir() => (entry.into_path(), Content::Directory),
            Ok(entry) if entry.file_type().is_file() => {
                (entry.path().into(), Content::Disk(entry.into_path()))
            }
            Ok(entry) => (entry.into_path(), Content::Unreadable(ReadError::new(SPECIAL_FILE_MESSAGE))),
            Err(error) => match error.path().filter(|&path| path != root) {
                Some(path) => (
                    path.into(),
                    // Only a link cycle has no `io::Error`.
                    Content::Unreadable(
                        error.into_io_error().map_or(ReadError::new(SPECIAL_FILE_MESSAGE), ReadError::from),
                    ),
                ),
                None => return Err(error.into()),
            },
        };
        nodes.push(Node::from_components(&[], get_components(root, &path), content, &mut names));
        ensure!(
            nodes.len() <= MAX_INPUT_ENTRIES,
            "{} contains more than {MAX_INPUT_ENTRIES} files",
            root.display()
        );
    }
    Ok(nodes)
}

const SPECIAL_FILE_MESSAGE: &str = "links and special files are not followed";

/// The entries of an archive given on the command line.
pub fn list_archive(file: &Path, format: ArchiveFormat) -> Result<Vec<Node>> {
    let (reader, mut remaining_bytes) = (BufReader::new(File::open(file)?), MAX_TOTAL_ARCHIVE_BYTES);
    Ok(list_archive_entries(reader, format, &[], MAX_INPUT_ENTRIES, &mut remaining_bytes)?)
}

/// The entries of an archive, each under `prefix`. Fails if there are more than `max_entry_count`. The bytes that
/// are decompressed into memory are subtracted from `remaining_bytes`.
pub fn list_archive_entries(
    reader: impl BufRead + Seek + 'static,
    format: ArchiveFormat,
    prefix: &[String],
    max_entry_count: usize,
    remaining_bytes: &mut u64,
) -> Result<Vec<Node>, ReadError> {
    let entries = match format {
        ArchiveFormat::Zip | ArchiveFormat::Jar => return list_zip_entries(reader, prefix, max_entry_count),
        ArchiveFormat::Tar => read_tar_entries(reader, max_entry_count, remaining_bytes)?,
        ArchiveFormat::SevenZip => read_7z_entries(reader, max_entry_count, remaining_bytes)?,
    };
    let (mut nodes, mut names) = (Vec::new(), NameTable::new(decode_file_name));
    for entry in entries {
        let content = match entry.data {
            EntryData::Directory => Content::Directory,
            EntryData::File(bytes) => Content::Memory(bytes),
            EntryData::Special => Content::Unreadable(ReadError::new(SPECIAL_FILE_MESSAGE)),
        };
        let node = create_entry_node(prefix, &entry.name, content, &mut names);
        nodes.push(Node { modified_time: entry.modified_time, ..node });
    }
    Ok(normalize_listing(nodes, prefix.len()))
}

fn list_zip_entries(
    reader: impl Read + Seek + 'static,
    prefix: &[String],
    max_entry_count: usize,
) -> Result<Vec<Node>, ReadError> {
    let reader: Box<dyn Seekable> = Box::new(reader);
    let archive = ZipArchive::new(reader)
        .map_err(|error| ReadError::from(error).with_context("invalid or truncated zip archive"))?;
    let archive = Rc::new(RefCell::new(archive));
    let listing = archive.borrow();
    if listing.len() > max_entry_count {
        return Err(create_entry_limit_error());
    }
    let (mut nodes, mut names) = (Vec::new(), NameTable::new(decode_zip_name));
    for index in 0..listing.len() {
        let entry = listing.by_index_data(index)?;
        let content = if entry.is_symlink() {
            Content::Unreadable(ReadError::new(SPECIAL_FILE_MESSAGE))
        } else {
            Content::ZipEntry(Rc::clone(&archive), index)
        };
        let modified_time = entry.last_modified().and_then(convert_zip_time).unwrap_or(0);
        nodes
            .push(Node { modified_time, ..create_entry_node(prefix, entry.name_raw(), content, &mut names) });
    }
    Ok(normalize_listing(nodes, prefix.len()))
}

/// Seconds since the Unix epoch. A zip archive records no time zone, so `time` is taken as UTC.
fn convert_zip_time(time: zip::DateTime) -> Option<u64> {
    let [month, day, hour, minute, second] =
        [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(u8::cast_signed);
    let time =
        jiff::civil::DateTime::new(time.year().cast_signed(), month, day, hour, minute, second, 0).ok()?;
    jiff::tz::Offset::UTC.to_timestamp(time).ok()?.as_second().try_into().ok()
}

/// The node of the archive entry `name`, under `prefix`.
fn create_entry_node(prefix: &[String], name: &[u8], mut content: Content, names: &mut NameTable) -> Node {
    let mut components = split_zip_name(&name[..name.len().min(MAX_PATH_BYTES)]);
    // The last component stands for the whole remainder, so that it exceeds the limit.
    if let Some(last) = components.last_mut().filter(|_| name.len() > MAX_PATH_BYTES) {
        *last = name;
    }
    if components.last().is_some_and(|last| last.is_empty()) {
        content = Content::Directory;
    }
    let components = components.into_iter().filter(|component| !matches!(*component, b"" | b"."));
    Node::from_components(prefix, components, content, names)
}

/// Sorts an archive's `nodes`, and removes tools' output and duplicate directories.
fn normalize_listing(mut nodes: Vec<Node>, prefix_length: usize) -> Vec<Node> {
    remove_tool_output(&mut nodes, prefix_length);
    nodes.retain(|node| node.path.len() > prefix_length);
    nodes.sort_by(|a, b| a.path.cmp(&b.path));
    nodes.dedup_by(|a, b| a.is_directory() && b.is_directory() && a.path == b.path);
    nodes
}

/// Replaces each node in a tool's output directory, below `prefix_length` components, by that directory's parent.
fn remove_tool_output(nodes: &mut [Node], prefix_length: usize) {
    let find_tool_directory = |node: &Node| {
        let is_marker =
            |&index: &usize| get_tool_markers(&node.path[index - 1]).contains(&node.path[index].as_str());
        Some(node.path[..(prefix_length + 1..node.path.len()).find(is_marker)?].to_vec())
    };
    let directories: HashSet<Vec<String>> = nodes.iter().filter_map(find_tool_directory).collect();
    for node in nodes {
        if let Some(index) = (0..node.path.len()).find(|&index| directories.contains(&node.path[..=index])) {
            node.path.truncate(index);
            node.content = Content::Directory;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{self, Cursor, SeekFrom};

    struct FailingDisk;

    impl Read for FailingDisk {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::from_raw_os_error(5))
        }
    }

    impl Seek for FailingDisk {
        fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
            Err(io::Error::from_raw_os_error(5))
        }
    }

    #[test]
    fn a_disk_failure_is_an_os_error_and_a_corrupt_archive_is_not() {
        assert!(list_zip_entries(FailingDisk, &[], 1).err().unwrap().is_os_error);
        assert!(!list_zip_entries(Cursor::new(b"PK\x03\x04"), &[], 1).err().unwrap().is_os_error);
    }
}
