//! The limits on the size of a submission and of an input path.

pub const MAX_ARCHIVE_DEPTH: usize = 4;
pub const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// Includes the data files.
pub const MAX_TOTAL_SOURCE_BYTES: u64 = 32 << 20;
/// What is held in memory: nested archives, notebooks, and the contents of tar and 7z archives.
pub const MAX_TOTAL_ARCHIVE_BYTES: u64 = 256 << 20;
/// Admits the 256 MiB dictionary of 7-Zip's highest level.
pub const MAX_DECODER_MEMORY_KIB: usize = 272 << 10;
/// How many of a student's latest attempts may supply files.
pub const MAX_COMBINED_ATTEMPTS: usize = 32;
pub const MAX_DATA_FILE_BYTES: u64 = 1 << 20;
pub const MAX_DATA_FILES: usize = 100;
/// In all the archives of one submission.
pub const MAX_ARCHIVE_ENTRIES: usize = 100_000;
/// In one directory or archive given on the command line.
pub const MAX_INPUT_ENTRIES: usize = 1_000_000;
/// Both path limits include the path of the archives that contain the entry.
pub const MAX_PATH_DEPTH: usize = 32;
pub const MAX_PATH_BYTES: usize = 1024;
