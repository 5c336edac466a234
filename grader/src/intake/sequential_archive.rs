//! Decompresses tar and 7z archives into memory, because neither gives random access to its entries.

use super::limits::{
    MAX_ARCHIVE_ENTRIES, MAX_DECODER_MEMORY_KIB, MAX_INPUT_ENTRIES, MAX_TOTAL_ARCHIVE_BYTES,
};
use super::read_error::ReadError;
use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use std::io::{self, BufRead, Read, Seek};
use std::rc::Rc;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// 7-Zip stores a Unix mode in the high 16 bits of an entry's attributes.
const FILE_TYPE_MASK: u32 = 0o170_000 << 16;
const SYMLINK_FILE_TYPE: u32 = 0o120_000 << 16;
const NT_TICKS_PER_SECOND: u64 = 10_000_000;

pub enum EntryData {
    Directory,
    File(Rc<Vec<u8>>),
    /// A link, a device or a sparse file.
    Special,
}

pub struct Entry {
    pub name: Vec<u8>,
    pub data: EntryData,
    /// Seconds since the Unix epoch.
    pub modified_time: u64,
}

pub fn create_entry_limit_error() -> ReadError {
    ReadError::new(format!(
        "the archive has too many files (at most {MAX_ARCHIVE_ENTRIES} in a submission, {MAX_INPUT_ENTRIES} in a class)"
    ))
}

/// Runs `read` on at most `remaining_bytes` of `reader`, and subtracts the bytes read, even after an error.
fn read_within_limit<T>(
    reader: impl Read,
    remaining_bytes: &mut u64,
    read: impl FnOnce(&mut dyn Read) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut limited_reader = reader.take(*remaining_bytes + 1);
    let result = read(&mut limited_reader);
    *remaining_bytes = limited_reader.limit().saturating_sub(1);
    if limited_reader.limit() == 0 {
        let limit = MAX_TOTAL_ARCHIVE_BYTES >> 20;
        return Err(ReadError::new(format!("tar and 7z archives are at most {limit} MiB once decompressed")));
    }
    result
}

fn read_file_data(reader: &mut dyn Read) -> Result<EntryData, ReadError> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(EntryData::File(Rc::new(bytes)))
}

pub fn read_tar_entries(
    mut reader: impl BufRead,
    max_entry_count: usize,
    remaining_bytes: &mut u64,
) -> Result<Vec<Entry>, ReadError> {
    // `tar cf work.tar.gz` does not compress, so the extension cannot decide.
    let is_compressed = reader.fill_buf()?.starts_with(&GZIP_MAGIC);
    let reader: Box<dyn Read> =
        if is_compressed { Box::new(flate2::bufread::GzDecoder::new(reader)) } else { Box::new(reader) };
    let describe_error =
        |error: io::Error| ReadError::from(error).with_context("invalid or truncated tar archive");
    read_within_limit(reader, remaining_bytes, |reader| {
        let (mut archive, mut entries) = (tar::Archive::new(reader), Vec::new());
        for (index, entry) in archive.entries().map_err(describe_error)?.enumerate() {
            if index >= max_entry_count {
                return Err(create_entry_limit_error());
            }
            let mut entry = entry.map_err(describe_error)?;
            let data = match entry.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Directory => EntryData::Directory,
                tar::EntryType::Regular | tar::EntryType::Continuous => read_file_data(&mut entry)?,
                _ => EntryData::Special,
            };
            let modified_time = entry.header().mtime().unwrap_or(0);
            entries.push(Entry { name: entry.path_bytes().into_owned(), data, modified_time });
        }
        // gzip's checksum follows the last entry.
        io::copy(archive.into_inner(), &mut io::sink()).map_err(describe_error)?;
        Ok(entries)
    })
}

pub fn read_7z_entries(
    reader: impl Read + Seek,
    max_entry_count: usize,
    remaining_bytes: &mut u64,
) -> Result<Vec<Entry>, ReadError> {
    let mut archive =
        ArchiveReader::new_with_memory_limit(reader, Password::empty(), MAX_DECODER_MEMORY_KIB)?;
    if archive.archive().files.len() > max_entry_count {
        return Err(create_entry_limit_error());
    }
    archive.set_thread_count(1);
    let mut results = Vec::new();
    archive.for_each_entries_with_decision(|entry, reader| {
        let data = read_within_limit(reader, remaining_bytes, read_file_data).map(|data| match () {
            () if entry.is_directory => EntryData::Directory,
            () if entry.windows_attributes & FILE_TYPE_MASK == SYMLINK_FILE_TYPE => EntryData::Special,
            () => data,
        });
        let ticks =
            u64::from(entry.last_modified_date).saturating_sub(sevenz_rust2::NtTime::UNIX_EPOCH.into());
        let decision = if data.is_ok() { EntryDecision::Continue } else { EntryDecision::Stop };
        let (name, modified_time) = (entry.name.clone().into_bytes(), ticks / NT_TICKS_PER_SECOND);
        results.push(data.map(|data| Entry { name, data, modified_time }));
        Ok(decision)
    })?;
    results.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tar_archive_past_a_limit_is_rejected_and_consumes_the_budget() {
        let mut builder = tar::Builder::new(Vec::new());
        for name in ["a", "b"] {
            let mut header = tar::Header::new_gnu();
            header.set_size(4096);
            builder.append_data(&mut header, name, &[0; 4096][..]).unwrap();
        }
        let archive = builder.into_inner().unwrap();
        let size = archive.len() as u64;
        assert_eq!(read_tar_entries(&archive[..], 2, &mut { size }).unwrap().len(), 2);
        assert_eq!(read_tar_entries(&archive[..], 1, &mut { size }).err(), Some(create_entry_limit_error()));
        let mut remaining_bytes = size - 1;
        let error = read_tar_entries(&archive[..], 2, &mut remaining_bytes).err().unwrap();
        assert!(error.to_string().contains("once decompressed") && remaining_bytes == 0, "{error}");
        assert!(read_tar_entries(&archive[..2000], 2, &mut { size }).is_err());
    }
}
