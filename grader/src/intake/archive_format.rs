//! Recognises archives by their file names.

use crate::support::text::pattern;

// A browser numbers a second download before the last dot, as in `work.tar (1).gz`.
pattern!(ARCHIVE_NAME, r"(?is)^(.*?)\.(zip|jar|7z|tgz|tar|tar[^.]*\.gz)$");
pattern!(UNSUPPORTED_ARCHIVE_NAME, r"(?i)\.(?:rar|tar\.(?:bz2|xz|zst|lz|lzma|z))$");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArchiveFormat {
    Zip,
    /// A zip archive that may be a library, and not the student's work.
    Jar,
    /// With or without gzip compression.
    Tar,
    SevenZip,
}

/// The stem and the format of the archive called `name`.
pub fn parse_archive_name(name: &str) -> Option<(&str, ArchiveFormat)> {
    // Most names are not archives, and `is_match` is much faster than `captures`.
    let (_, [stem, extension]) = ARCHIVE_NAME.is_match(name).then(|| ARCHIVE_NAME.captures(name))??.extract();
    let format = match extension.to_lowercase().as_str() {
        "zip" => ArchiveFormat::Zip,
        "jar" => ArchiveFormat::Jar,
        "7z" => ArchiveFormat::SevenZip,
        _ => ArchiveFormat::Tar,
    };
    Some((stem, format))
}

pub fn is_archive_name(name: &str) -> bool {
    ARCHIVE_NAME.is_match(name)
}

pub fn is_unsupported_archive_name(name: &str) -> bool {
    UNSUPPORTED_ARCHIVE_NAME.is_match(name)
}
