//! Escapes, truncates and formats text.

use std::fmt::Write;

/// Declares a regular expression that is compiled when first used.
macro_rules! pattern {
    ($name:ident, $text:literal) => {
        static $name: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("a valid pattern"));
    };
}
pub(crate) use pattern;

/// `text` on one line, with control and bidirectional characters escaped.
pub fn escape_control_chars(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => shown.push_str("    "),
            '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                let _ = write!(shown, "{}", c.escape_unicode());
            }
            _ if c.is_control() => shown.extend(c.escape_default()),
            _ => shown.push(c),
        }
    }
    shown
}

/// As [`escape_control_chars`], but keeps line breaks.
pub fn escape_multiline(text: &str) -> String {
    text.lines().map(escape_control_chars).collect::<Vec<_>>().join("\n")
}

/// At most `limit` characters, and an ellipsis if there were more.
pub fn truncate_chars(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The first `limit` items, and how many more there are.
pub fn format_list(items: impl IntoIterator<Item = impl ToString>, limit: usize) -> String {
    let mut items = items.into_iter();
    let shown = items.by_ref().take(limit).map(|item| item.to_string()).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// "1 move", "2 moves".
pub fn pluralize(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `template` with each placeholder replaced by its value.
pub fn fill_template(template: &str, values: &[(&str, &str)]) -> String {
    values.iter().fold(template.to_owned(), |text, (placeholder, value)| text.replace(placeholder, value))
}

/// Points with one decimal, or two where they matter.
pub fn format_score(value: f64) -> String {
    let text = format!("{value:.2}");
    text.strip_suffix('0').unwrap_or(&text).to_owned()
}

/// A file name that is safe on every system. Different texts get different names.
pub fn sanitize_file_name(text: &str) -> String {
    let plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || matches!(c, '-' | '_');
    let name: String = text.to_lowercase().chars().take(60).map(|c| if plain(c) { c } else { '_' }).collect();
    let is_windows_device =
        name.len() <= 4 && ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|d| name.starts_with(d));
    if name == text && name.starts_with(char::is_alphanumeric) && !is_windows_device {
        return name;
    }
    format!("{}.{}", name.trim_start_matches('-'), &compute_hash_hex(text.as_bytes())[..10])
        .trim_start_matches('.')
        .to_owned()
}

/// The 1-based line of `text` that contains the byte at `offset`.
pub fn get_line_number(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// A hash in hexadecimal.
pub fn compute_hash_hex(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}

/// Quotes `path` as one word of a shell command.
pub fn quote_shell_word(path: &std::path::Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if cfg!(windows) {
        return if text.contains([' ', '&', '(', ';']) { format!("\"{text}\"") } else { text };
    }
    shlex::try_quote(&text).map_or_else(|_| escape_control_chars(&text), Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelt_out() {
        assert_eq!(escape_control_chars("a\x1b[2J\r\n\u{9b}\u{202e}é"), "a\\u{1b}[2J\\r\\n\\u{9b}\\u{202e}é");
    }

    #[test]
    fn file_names_stay_distinct_and_inside_their_directory() {
        assert_eq!(sanitize_file_name("right-one_2"), "right-one_2");
        assert_ne!(sanitize_file_name("Ab").to_lowercase(), sanitize_file_name("ab"));
        for hostile in ["../x", "", "-rf", "nul", "a/b"] {
            let name = sanitize_file_name(hostile);
            assert!(name != hostile && !name.contains('/') && !name.starts_with(['.', '-']), "{name}");
        }
    }

    #[test]
    fn points_keep_a_decimal() {
        assert_eq!([100.0, 92.5, 7.25].map(format_score), ["100.0", "92.5", "7.25"]);
    }
}
