//! Lexical analysis of Java, Python, C++ and Rust source text. No edit made here changes a line number.

use crate::support::text::pattern;
use std::ops::Range;

pattern!(
    JAVA_NON_CODE,
    r#"(?s)//[^\n]*|/\*.*?(?:\*/|\z)|"""(?:\\.|[^\\])*?(?:"""|\z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#
);
pattern!(
    CPP_NON_CODE,
    r#"(?s)//[^\n]*|/\*.*?(?:\*/|\z)|R"\(.*?\)"|R"\w+\(.*?\)\w+"|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'"#
);
pattern!(
    RUST_NON_CODE,
    r###"(?s)//[^\n]*|/\*.*?(?:\*/|\z)|\bb?r(?:"[^"]*"|#".*?"#|##".*?"##)|"(?:\\.|[^"\\])*"|'(?:\\.[\w{}]*|[^'\\\n])'"###
);
pattern!(
    PYTHON_NON_CODE,
    r#"(?s)#[^\n]*|"""(?:\\.|[^\\])*?(?:"""|\z)|'''(?:\\.|[^\\])*?(?:'''|\z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#
);
// Word processors and web pages insert these; 0x1A is the end-of-file marker of DOS editors.
pattern!(NON_ASCII_SPACE, r"[\p{Zs}\u{200b}\u{2060}\u{feff}\x1a--\x20]");

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Java,
    Python,
    Cpp,
    Rust,
}

impl Syntax {
    /// `None` for a language that the course adds.
    pub fn from_language_name(name: &str) -> Option<Self> {
        let syntaxes =
            [("java", Self::Java), ("python", Self::Python), ("cpp", Self::Cpp), ("rust", Self::Rust)];
        syntaxes.into_iter().find(|(known_name, _)| *known_name == name).map(|(_, syntax)| syntax)
    }

    /// The byte ranges of the comments and literals in `text`.
    pub fn find_non_code(self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let non_code = match self {
            Self::Java => &JAVA_NON_CODE,
            Self::Python => &PYTHON_NON_CODE,
            Self::Cpp => &CPP_NON_CODE,
            Self::Rust => &RUST_NON_CODE,
        };
        non_code.find_iter(text).map(|found| found.range())
    }

    /// `text` with spaces in place of its comments and literals. Byte offsets are preserved.
    pub fn mask_non_code(self, text: &str) -> String {
        let mut code = text.to_owned();
        self.find_non_code(text).for_each(|range| blank_range(&mut code, range));
        code
    }

    /// `text` with ASCII spaces in place of non-breaking and zero-width ones, outside comments and literals.
    pub fn normalize_spaces(self, text: &str) -> String {
        let mut normalized = text.to_owned();
        if NON_ASCII_SPACE.is_match(text) {
            let code = self.mask_non_code(text);
            NON_ASCII_SPACE.find_iter(&code).for_each(|found| blank_range(&mut normalized, found.range()));
        }
        normalized
    }
}

fn is_identifier_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The words and single punctuation characters of `code`, each with its byte offset.
pub fn split_tokens(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + code[end..].find(|c: char| !c.is_whitespace())?;
        let rest = &code[start..];
        let word_length = rest.find(|c| !is_identifier_part(c)).unwrap_or(rest.len());
        end = start + word_length.max(rest.chars().next()?.len_utf8());
        Some((start, &code[start..end]))
    })
}

/// Overwrites `range` with spaces, except for its line breaks. Byte offsets are preserved.
pub fn blank_range(text: &mut String, range: Range<usize>) {
    let spaces: String =
        text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
    text.replace_range(range, &spaces);
}

/// The offset of the first of `delimiters` at or after `start` that is outside any bracket opened since.
pub fn find_delimiter(code: &str, start: usize, delimiters: &[&str]) -> Option<usize> {
    let mut depth = 0;
    for (offset, token) in split_tokens(&code[start..]) {
        match token {
            _ if depth == 0 && delimiters.iter().any(|it| code[start + offset..].starts_with(it)) => {
                return Some(start + offset);
            }
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" if depth == 0 => return None,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The byte range of the 1-based `line`, which is empty if `text` has fewer lines.
pub fn get_line_range(text: &str, line: usize) -> Range<usize> {
    let mut lengths = text.split_inclusive('\n').map(str::len);
    let start = lengths.by_ref().take(line.saturating_sub(1)).sum();
    start..start + lengths.next().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spaces_are_normalized_only_in_code() {
        for syntax in [Syntax::Java, Syntax::Cpp, Syntax::Rust] {
            let normalized = syntax.normalize_spaces("f(\u{a0}'\"', \"\u{a0}\");\u{200b}");
            assert_eq!(normalized, "f(  '\"', \"\u{a0}\");   ");
        }
    }

    #[test]
    fn lifetimes_and_digit_separators_start_no_literal() {
        for (syntax, code) in [(Syntax::Rust, "fn f<'a>(x: &'a u8) {}"), (Syntax::Cpp, "f(1'000) + g(2'000)")]
        {
            assert_eq!(syntax.mask_non_code(code), code);
        }
    }
}
