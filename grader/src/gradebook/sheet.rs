//! CSV files as spreadsheets save them.

use crate::model::student_index::normalize_label;
use crate::support::text::pattern;
use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use std::ops::Range;
use std::path::{Path, PathBuf};

pattern!(QUOTED_CELL, r#"^"(?:[^"]|"")*""#);

/// How many rows are searched for the header, which titles and notes may precede.
const MAX_HEADER_SEARCH_ROWS: usize = 20;
const MAX_BYTES: u64 = 64 << 20;

pub struct Row {
    /// 1-based.
    pub line: u64,
    pub cells: Vec<String>,
    /// Its byte range in the sheet's decoded text.
    span: Range<usize>,
}

impl Row {
    /// Trimmed; empty where the row is short or there is no such column.
    pub fn get_cell(&self, column: impl Into<Option<usize>>) -> &str {
        column.into().and_then(|column| self.cells.get(column)).map_or("", |cell| cell.trim())
    }

    /// As [`get_cell`](Self::get_cell), without the `.0` that a spreadsheet adds to a numeric id.
    pub fn get_id(&self, column: Option<usize>) -> &str {
        let cell = self.get_cell(column);
        cell.strip_suffix(".0").filter(|digits| digits.parse::<u64>().is_ok()).unwrap_or(cell)
    }

    /// The index of the first cell that holds one of `titles`, ignoring case.
    pub fn find_column(&self, titles: &[&str]) -> Option<usize> {
        let normalize_title = |text: &str| normalize_label(text).replace(['_', '-', ' '], "");
        titles.iter().find_map(|title| {
            self.cells.iter().position(|cell| normalize_title(cell) == normalize_title(title))
        })
    }
}

pub struct Sheet {
    pub path: PathBuf,
    pub header: Row,
    /// The non-empty rows below the header.
    pub rows: Vec<Row>,
    pub delimiter: u8,
    /// The file's content before decoding.
    bytes: Vec<u8>,
    text: String,
    encoding: &'static Encoding,
}

impl Sheet {
    /// Reads a sheet with whichever delimiter gives a row that `is_header`. `expected` describes that row.
    pub fn read_file(path: &Path, expected: &str, is_header: impl Fn(&Row) -> bool) -> Result<Self> {
        let read_bytes = || {
            ensure!(
                std::fs::metadata(path)?.len() <= MAX_BYTES,
                "a sheet is at most {} MiB",
                MAX_BYTES >> 20
            );
            Ok(std::fs::read(path)?)
        };
        let bytes = read_bytes().with_context(|| format!("cannot read {}", path.display()))?;
        Self::parse_bytes(path, bytes, expected, is_header)
    }

    /// Parses a sheet from `bytes`, the content of `path`.
    pub fn parse_bytes(
        path: &Path,
        bytes: Vec<u8>,
        expected: &str,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self> {
        let (text, encoding) = generators::encoding::decode_with_encoding(&bytes);
        let text = text.into_owned();
        for delimiter in *b",;\t|" {
            let mut rows = parse_rows(text.as_bytes(), delimiter)?;
            if let Some(index) = rows.iter().take(MAX_HEADER_SEARCH_ROWS).position(&is_header) {
                tracing::debug!(path = %path.display(), encoding = encoding.name(), delimiter = ?char::from(delimiter), header_line = rows[index].line, "found the header of a sheet");
                let header = rows.remove(index);
                rows.drain(..index);
                rows.retain(|row| row.cells != header.cells);
                let sheet = Self { path: path.into(), header, rows, delimiter, bytes, text, encoding };
                sheet.check_quotes(|row| {
                    has_unclosed_quote(&sheet.text[row.span.clone()], delimiter.into())
                })?;
                return Ok(sheet);
            }
        }
        let has_odd_quotes = text.matches('"').count() % 2 == 1;
        let hint = if has_odd_quotes { "; it has an unclosed quote" } else { "" };
        bail!("{} is not a CSV file with {expected}{hint}", path.display())
    }

    fn check_quotes(&self, is_unclosed: impl Fn(&Row) -> bool) -> Result<()> {
        match std::iter::once(&self.header).chain(&self.rows).find(|row| is_unclosed(row)) {
            Some(row) => {
                bail!(
                    "{}: a cell has an unclosed quote (\"); close it or remove it",
                    self.format_location(row)
                )
            }
            None => Ok(()),
        }
    }

    /// Fails if a later line of a multi-line cell `is_row`, which shows that its opening quote is a stray one.
    pub fn check_continuation_lines(&self, is_row: impl Fn(&str) -> bool) -> Result<()> {
        self.check_quotes(|row| {
            row.cells.iter().flat_map(|cell| cell.split(['\r', '\n']).skip(1)).any(&is_row)
        })
    }

    pub fn format_location(&self, row: &Row) -> String {
        format!("{}: line {}", self.path.display(), row.line)
    }

    /// Fails if a row has cells that no column names, as when a comma in a cell is not quoted.
    pub fn check_width(&self, row: &Row) -> Result<()> {
        ensure!(
            row.cells.iter().skip(self.header.cells.len()).all(|cell| cell.trim().is_empty()),
            "{}: there are more cells than columns; put quotes around a cell that holds a {:?}",
            self.format_location(row),
            char::from(self.delimiter)
        );
        Ok(())
    }

    /// The file's bytes with `column` replaced in each of `cells`, which are ASCII and in row order.
    pub fn with_cells<'a>(&self, column: usize, cells: impl Iterator<Item = (&'a Row, &'a str)>) -> Vec<u8> {
        // Encoding the decoded text again would change bytes: a legacy encoding can have two codes for a character.
        let mut decoder = self.encoding.new_decoder_with_bom_removal();
        let (mut file_offset, mut decoded_length) = (0, 0);
        let unit_length = self.encode_ascii(" ").len();
        let mut find_file_offset = |text_offset: usize| {
            while decoded_length < text_offset && file_offset < self.bytes.len() {
                let is_last = file_offset + 1 == self.bytes.len();
                let byte = &self.bytes[file_offset..=file_offset];
                decoded_length += decoder.decode_to_utf8(byte, &mut [0; 32], is_last).2;
                file_offset += 1;
            }
            // A malformed sequence is decoded only together with the delimiter after it.
            file_offset - decoded_length.saturating_sub(text_offset) * unit_length
        };
        let delimiter = char::from(self.delimiter).to_string();
        let (mut bytes, mut copied_length) = (Vec::new(), 0);
        for (row, text) in cells {
            let old_span = self.find_cell_span(row, column);
            let padding = delimiter.repeat((column + 1).saturating_sub(row.cells.len()));
            let is_quoted = self.text[old_span.clone()].starts_with('"') || text.contains(&delimiter);
            let quote = if is_quoted { "\"" } else { "" };
            bytes.extend(&self.bytes[copied_length..find_file_offset(old_span.start)]);
            bytes.extend(self.encode_ascii(&format!("{padding}{quote}{text}{quote}")));
            copied_length = find_file_offset(old_span.end);
        }
        bytes.extend(&self.bytes[copied_length..]);
        bytes
    }

    fn encode_ascii(&self, text: &str) -> Vec<u8> {
        match self.encoding {
            encoding if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            encoding if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// The byte range of a cell in `text`; empty and at the end of `row` if it has no such `column`.
    fn find_cell_span(&self, row: &Row, column: usize) -> Range<usize> {
        let (mut start, mut index, mut in_quotes) = (row.span.start, 0, false);
        let text = self.text.as_bytes();
        for offset in row.span.clone() {
            if text[offset] == b'"' && text[start] == b'"' {
                in_quotes = !in_quotes;
            } else if text[offset] == self.delimiter && !in_quotes {
                if index == column {
                    return start..offset;
                }
                (start, index) = (offset + 1, index + 1);
            }
        }
        (if index == column { start } else { row.span.end })..row.span.end
    }
}

/// Whether a quoted cell of `record` runs to its end, or over a delimiter or line break to another cell's opening quote.
/// The `csv` crate accepts both.
fn has_unclosed_quote(mut record: &str, delimiter: char) -> bool {
    loop {
        if let Some(quoted) =
            QUOTED_CELL.find(record).filter(|quoted| !record[quoted.end()..].starts_with('"'))
        {
            record = &record[quoted.end()..];
            let suffix = record.split(delimiter).next().unwrap_or_default();
            if !suffix.trim().is_empty() && quoted.as_str().contains([delimiter, '\r', '\n']) {
                return true;
            }
        } else if record.starts_with('"') {
            return true;
        }
        let Some((_, rest)) = record.split_once(delimiter) else { return false };
        record = rest;
    }
}

/// Skips empty rows.
fn parse_rows(bytes: &[u8], delimiter: u8) -> Result<Vec<Row>> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes);
    let (mut rows, mut record) = (Vec::new(), csv::ByteRecord::new());
    let is_break = |byte: &&u8| b"\r\n".contains(byte);
    while reader.read_byte_record(&mut record)? {
        let (start, line) =
            record.position().map_or((0, 0), |position| (position.byte() as usize, position.line()));
        let raw = &bytes[start..reader.position().byte() as usize];
        let leading_breaks = &raw[..raw.iter().take_while(is_break).count()];
        let row = Row {
            line: line + leading_breaks.iter().filter(|&&byte| byte == b'\n').count() as u64,
            cells: record.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect(),
            span: start + leading_breaks.len()
                ..start + raw.len() - raw.iter().rev().take_while(is_break).count(),
        };
        if row.cells.iter().any(|cell| !cell.trim().is_empty()) {
            rows.push(row);
        }
    }
    Ok(rows)
}

/// Escapes `text` so that no spreadsheet evaluates it as a formula.
pub fn escape_csv_formula(text: &str) -> String {
    let text = crate::support::text::escape_control_chars(text);
    let is_formula = |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    // Where the list separator is a semicolon, a spreadsheet starts a new cell after each one.
    text.split(';')
        .map(|part| if is_formula(part) { format!("'{part}") } else { part.into() })
        .collect::<Vec<_>>()
        .join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_a_cell_starts_a_formula() {
        assert_eq!(["=1", " @x", "a;-2", "a-b"].map(escape_csv_formula), ["'=1", "' @x", "a;'-2", "a-b"]);
    }

    fn parse_sheet(bytes: &[u8]) -> Result<Sheet> {
        Sheet::parse_bytes(Path::new("a.csv"), bytes.into(), "id", |row| row.find_column(&["id"]).is_some())
    }

    #[test]
    fn an_unclosed_quote_is_an_error_that_names_its_line() {
        for rows in ["1,\"a\n2,b\n", "1,\"a", "1,\"a\n2,\"b, c\"\n", "\"1,\"a\"\n", "1,\"a\n2,\"\"\n"] {
            let error = parse_sheet(format!("id,note\n{rows}").as_bytes()).err().unwrap().to_string();
            assert!(error.contains("line 2: a cell has an unclosed quote"), "{rows:?}: {error}");
        }
        for rows in ["1,\"a\nb, \"\"c\"\"\"\n", "1,5\" disk\n", "1,\"good\" work\n", "\"1,5\" ,\"\"\n"] {
            assert_eq!(parse_sheet(format!("id,note\n{rows}").as_bytes()).unwrap().rows.len(), 1, "{rows:?}");
        }
    }

    #[test]
    fn legacy_encodings_are_decoded_and_their_bytes_are_preserved() {
        use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};
        // 0xED40 is a second Shift_JIS code of the character that is encoded as 0xFA5C.
        for (encoding, name, suffix) in [
            (WINDOWS_1252, "Élève Müller", &b""[..]),
            (WINDOWS_1251, "Первый Студент", b""),
            (GBK, "第一个学生的名字", b""),
            (SHIFT_JIS, "学生ソ表のなまえ", b"\xed\x40"),
        ] {
            let encoded_name = encoding.encode(name).0;
            let build_file = |mark: &[u8]| {
                [&b"id,name,mark,note\r\n1,"[..], &encoded_name, b",", mark, b",", suffix, b"\r\n"].concat()
            };
            let sheet = parse_sheet(&build_file(b"-")).unwrap();
            assert_eq!(sheet.rows[0].get_cell(1), name);
            assert_eq!(sheet.with_cells(2, [(&sheet.rows[0], "7.50")].into_iter()), build_file(b"7.50"));
        }
    }
}
