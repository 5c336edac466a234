//! Decodes the names of files and zip entries, which are bytes, and keeps distinct names distinct.

use crate::support::text::pattern;
use generators::encoding::{decode_text, decode_with_encoding};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use unicode_normalization::UnicodeNormalization;

/// The characters of code page 437 for the bytes from 0x80, as far as they are letters.
const CP437_LETTERS: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑ";
const CP437_SHARP_S: u8 = 0xE1;

pattern!(LATIN_WORD, r"[A-Za-z][^[:ascii:]]|[^[:ascii:]][A-Za-z]");

/// Decodes a file name to Unicode normalization form C.
pub fn decode_file_name(bytes: &[u8]) -> String {
    decode_text(bytes).nfc().collect()
}

/// Decodes one component of a zip entry's name. Western Windows writes code page 437, which `decode_text` lacks.
pub fn decode_zip_name(bytes: &[u8]) -> String {
    let name = decode_file_name(bytes);
    let decode_cp437 = |&byte: &u8| match byte {
        ..0x80 => Some(char::from(byte)),
        CP437_SHARP_S => Some('ß'),
        _ => CP437_LETTERS.chars().nth(usize::from(byte - 0x80)),
    };
    if str::from_utf8(bytes).is_ok() || !LATIN_WORD.is_match(&name) {
        return name;
    }
    bytes.iter().map(decode_cp437).collect::<Option<_>>().unwrap_or(name)
}

/// Splits a zip entry's name at `/` and `\`. In Shift_JIS, GBK and Big5, 0x5C may be the trail byte of a character.
pub fn split_zip_name(name: &[u8]) -> Vec<&[u8]> {
    let mut components = Vec::new();
    for segment in name.split(|&byte| byte == b'/') {
        let mut start = 0;
        if segment.contains(&b'\\') {
            let encoding = decode_with_encoding(segment).1;
            for index in (0..segment.len()).filter(|&index| segment[index] == b'\\') {
                let component = &segment[start..index];
                if encoding.is_single_byte() || !encoding.decode_without_bom_handling(component).1 {
                    components.push(component);
                    start = index + 1;
                }
            }
        }
        components.push(&segment[start..]);
    }
    components
}

/// The decoded names of one listing. Two byte names in one directory never share a decoded name.
pub struct NameTable {
    decode: fn(&[u8]) -> String,
    hasher: RandomState,
    /// By the hash of the parent path, and the byte name.
    names: HashMap<(u64, Vec<u8>), String>,
    used_names: HashSet<(u64, String)>,
}

impl NameTable {
    pub fn new(decode: fn(&[u8]) -> String) -> Self {
        Self { decode, hasher: RandomState::new(), names: HashMap::new(), used_names: HashSet::new() }
    }

    /// The name of `bytes` in the directory `parent`, with ` (2)` added if other bytes decode to the same text.
    pub fn get_name(&mut self, parent: &[String], bytes: &[u8]) -> String {
        if bytes.is_ascii() {
            return bytes.iter().copied().map(char::from).collect();
        }
        let parent_hash = self.hasher.hash_one(parent);
        let assign_name = || {
            let mut decoded = (self.decode)(bytes);
            // ASCII names bypass the table, so a byte-order mark must not decode to one.
            if decoded.is_ascii() {
                decoded = bytes.escape_ascii().to_string().replace("\\x", "%");
            }
            let (stem, extension) = decoded.split_at(decoded.rfind('.').unwrap_or(decoded.len()));
            let numbered = (2..).map(|number| format!("{stem} ({number}){extension}"));
            let mut candidates = std::iter::once(decoded.clone()).chain(numbered);
            candidates.find(|name| self.used_names.insert((parent_hash, name.clone()))).unwrap_or_default()
        };
        self.names.entry((parent_hash, bytes.to_vec())).or_insert_with(assign_name).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{GBK, IBM866, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    #[test]
    fn zip_names_decode_from_legacy_code_pages() {
        for (name, encoding) in [
            ("Иванов", WINDOWS_1251),
            ("Петров", IBM866),
            ("山田太郎", SHIFT_JIS),
            ("张伟的作业.zip", GBK),
            ("José García", WINDOWS_1252),
        ] {
            assert_eq!(decode_zip_name(&encoding.encode(name).0), name);
        }
        assert_eq!(decode_zip_name(b"M\x81ller"), "Müller");
        assert_eq!(decode_zip_name(b"Zo\x82 Stra\xe1e"), "Zoé Straße");
    }

    #[test]
    fn a_trail_byte_is_not_a_path_separator() {
        let name = SHIFT_JIS.encode("能登太郎\\src/a.py").0;
        let components: Vec<_> = split_zip_name(&name).into_iter().map(decode_zip_name).collect();
        assert_eq!(components, ["能登太郎", "src", "a.py"]);
    }

    #[test]
    fn distinct_byte_names_stay_distinct_within_a_directory() {
        let mut table = NameTable::new(decode_file_name);
        let names =
            ["José.zip".as_bytes(), "Jose\u{301}.zip".as_bytes(), b"Jos\xe9.zip", "José.zip".as_bytes()];
        assert_eq!(
            names.map(|name| table.get_name(&[], name)),
            ["José.zip", "José (2).zip", "José (3).zip", "José.zip"]
        );
        assert_eq!(table.get_name(&["other".into()], names[1]), "José.zip");
        assert_eq!(table.get_name(&[], "\u{feff}a".as_bytes()), "%ef%bb%bfa");
    }
}
