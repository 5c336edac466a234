//! Tokenisation and errors shared by the text `.dat` formats.

/// Why a `.dat` file cannot be read.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct DatError {
    /// The one-based line number; `None` for a binary file.
    pub line: Option<usize>,
    /// The error description.
    pub cause: String,
}

/// A non-empty line, with its comment removed.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Splits at whitespace and at the separators of spreadsheets and array literals.
    pub fn iter_tokens(self) -> impl Iterator<Item = &'a str> + Clone {
        let is_separator = |c: char| {
            c.is_whitespace()
                || matches!(
                    c,
                    ',' | ';' | '|' | '"' | '(' | ')' | '[' | ']' | '{' | '}' | '\u{feff}' | '\u{1a}'
                )
        };
        self.text.split(is_separator).filter(|token| !token.is_empty())
    }

    pub fn create_error(self, cause: impl ToString) -> DatError {
        DatError { line: Some(self.number), cause: cause.to_string() }
    }
}

pub(crate) fn iter_lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let raw = text.lines().flat_map(|line| line.split('\r'));
    let uncommented = raw.map(|line| line.split_once('#').map_or(line, |(before, _)| before));
    (1..)
        .zip(uncommented)
        .map(|(number, text)| Line { number, text })
        .filter(|line| line.iter_tokens().next().is_some())
}

/// Quotes, escapes and truncates `token` for an error message.
pub(crate) fn quote_token(token: &str) -> String {
    format!("{:?}", token.chars().take(24).collect::<String>())
}
