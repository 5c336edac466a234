//! Converts a source file to UTF-8, and recognises compile errors that a wrong encoding guess may have caused.

use super::names::parse_file_name;
use crate::model::source::Source;
use crate::support::text::pattern;
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use generators::encoding::decode_with_encoding;
use std::collections::HashSet;

/// Separates the path from the encoding in the note on a file whose encoding was guessed. Stored notes contain it.
const GUESSED_ENCODING: &str = " is not plain UTF-8; its encoding was guessed to be ";

// PEP 263: an encoding declaration is a comment on the first or second line.
pattern!(PYTHON_DECLARATION, r"\A(?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*([-_.a-zA-Z0-9]+)");
pattern!(LINE_NUMBER, r":([0-9]+):");
// After a wrong guess, a trail byte 0x5C is a backslash, which continues a C++ comment or starts a Java escape.
pattern!(CONTINUED_COMMENT, r"(?m)(//.*[^[:ascii:]])\\[ \t]*$");
pattern!(POSSIBLE_TRAIL_BYTE, r"[^[:ascii:]]\\u");

pub struct SourceText {
    /// With `\n` line endings.
    pub text: String,
    /// `None` for UTF-8 without a byte-order mark.
    pub conversion: Option<Conversion>,
}

/// Records that a file was converted to UTF-8.
#[derive(PartialEq)]
pub struct Conversion {
    pub path: String,
    /// `None` if the file is UTF-16, has a byte-order mark or declares its encoding.
    pub guessed_encoding: Option<&'static Encoding>,
}

impl Conversion {
    pub fn format_note(&self) -> String {
        match self.guessed_encoding {
            Some(encoding) => format!("{}{GUESSED_ENCODING}{}", self.path, encoding.name()),
            None => format!("{} is not plain UTF-8; a converted copy was graded", self.path),
        }
    }
}

fn normalize_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The encoding that a Python codec name stands for.
fn find_python_encoding(codec: &str) -> Option<&'static Encoding> {
    let label = match codec.to_lowercase().replace('_', "-").as_str() {
        "latin-1" => "latin1".to_owned(),
        "cp932" => "shift_jis".to_owned(),
        "cp936" => "gbk".to_owned(),
        "cp949" => "euc-kr".to_owned(),
        "cp950" => "big5".to_owned(),
        label => label.to_owned(),
    };
    Encoding::for_label_no_replacement(label.as_bytes()).filter(|encoding| encoding.is_ascii_compatible())
}

/// Decodes the file at `path`, whose content is `bytes`.
pub fn decode_source(path: &str, bytes: &[u8]) -> SourceText {
    let (text, encoding) = decode_with_encoding(bytes);
    let mut text = normalize_newlines(&text);
    let is_utf8 = str::from_utf8(bytes).is_ok();
    let mut is_guessed = !is_utf8 && ![UTF_16LE, UTF_16BE].contains(&encoding);
    if parse_file_name(path).1 == "py" {
        let find_codec = |text: &str| Some(PYTHON_DECLARATION.captures(text)?.get(1)?.range());
        let declared = find_codec(&text).filter(|_| is_guessed).and_then(|codec| {
            find_python_encoding(&text[codec])?.decode_without_bom_handling_and_without_replacement(bytes)
        });
        if let Some(declared) = declared {
            (text, is_guessed) = (normalize_newlines(&declared), false);
        }
        // Python would decode the UTF-8 copy with the declared codec.
        if let Some(codec) = find_codec(&text) {
            text.replace_range(codec, "utf-8");
        }
    }
    if is_guessed {
        text = CONTINUED_COMMENT.replace_all(&text, "$1").into_owned();
    }
    let conversion = (!is_utf8 || Encoding::for_bom(bytes).is_some())
        .then(|| Conversion { path: path.to_owned(), guessed_encoding: is_guessed.then_some(encoding) });
    SourceText { text, conversion }
}

/// Recovers the paths whose encoding was guessed from `notes` that were stored in `results.json`.
pub fn parse_guessed_encoding_paths(notes: &[String]) -> Vec<String> {
    notes.iter().filter_map(|note| Some(note.rsplit_once(GUESSED_ENCODING)?.0.to_owned())).collect()
}

/// The first of `sources` that is in `guessed_paths` and whose encoding could explain `compile_errors`.
pub fn find_suspect_source<'a>(
    sources: &'a [Source],
    guessed_paths: &[String],
    compile_errors: &str,
) -> Option<&'a Source> {
    let guessed_paths: HashSet<&String> = guessed_paths.iter().collect();
    let error_lines: HashSet<usize> =
        LINE_NUMBER.captures_iter(compile_errors).filter_map(|number| number[1].parse().ok()).collect();
    sources.iter().filter(|source| guessed_paths.contains(&source.path)).find(|source| {
        let comment_marker = if source.name.ends_with(".py") { "#" } else { "//" };
        let has_non_ascii_code = |line: &str| {
            let code = line.split_once(comment_marker).map(|(code, _)| code);
            !code.filter(|code| !code.contains(['"', '\''])).unwrap_or(line).is_ascii()
        };
        let mut lines = (1..).zip(source.text.lines());
        POSSIBLE_TRAIL_BYTE.is_match(&source.text)
            || lines.any(|(number, line)| error_lines.contains(&number) && has_non_ascii_code(line))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_notes_yield_only_the_paths_with_a_guessed_encoding() {
        let files: [(&str, &[u8]); 3] = [
            ("guessed.java", b"// caf\xe9"),
            ("bom.java", b"\xef\xbb\xbf// cafe"),
            ("declared.py", b"# coding: latin-1\n# caf\xe9"),
        ];
        let notes = files.map(|(path, bytes)| decode_source(path, bytes).conversion.unwrap().format_note());
        assert_eq!(parse_guessed_encoding_paths(&notes), ["guessed.java"]);
    }
}
