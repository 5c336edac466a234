//! Terminal output. All of it is escaped, so that it cannot act as a command to a terminal or a CI runner.

use crate::support::text::escape_control_chars;
use console::Style;
use std::io::Write;

#[derive(Clone, Copy)]
pub enum TextStyle {
    Plain,
    Success,
    Error,
    Warning,
    Bold,
    Dim,
}

impl TextStyle {
    /// The CSS class for this style.
    pub fn get_css_class(self) -> &'static str {
        ["plain", "good", "bad", "caution", "strong", "faint"][self as usize]
    }
}

pub(super) fn escape_ci_commands(line: &str) -> String {
    // A CI runner obeys a line that starts with `::`, and `##[` anywhere.
    let line = escape_control_chars(line).replace("##[", "## [");
    if line.trim_start().starts_with("::") { line.replacen("::", "\\::", 1) } else { line }
}

/// Lines that are buffered for stdout.
#[derive(Default)]
pub struct ConsoleBuffer(String);

impl ConsoleBuffer {
    /// Appends `text` as one line, escaping any line breaks.
    pub fn push_line(&mut self, tone: TextStyle, text: impl AsRef<str>) {
        let style = match tone {
            TextStyle::Plain => Style::new(),
            TextStyle::Success => Style::new().green(),
            TextStyle::Error => Style::new().red(),
            TextStyle::Warning => Style::new().yellow(),
            TextStyle::Bold => Style::new().bold(),
            TextStyle::Dim => Style::new().dim(),
        };
        self.0 += &format!("{}\n", style.apply_to(escape_ci_commands(text.as_ref()).trim_end()));
    }

    /// Adds each line of `text` after `margin`.
    pub fn push_block(&mut self, margin: &str, text: &str) {
        text.lines().for_each(|line| self.push_line(TextStyle::Plain, format!("{margin}{line}")));
    }

    pub fn push_blank_line(&mut self) {
        self.0.push('\n');
    }

    /// The text without colours.
    pub fn into_text(self) -> String {
        console::strip_ansi_codes(&self.0).into_owned()
    }

    /// Writes to stdout. A closed pipe, as under `head`, is ignored.
    pub fn print(self) {
        let _ = std::io::stdout().write_all(self.0.as_bytes());
    }
}

/// Prints `text` to stdout.
pub fn print_stdout(text: &str) {
    let mut screen = ConsoleBuffer::default();
    screen.push_block("", text);
    screen.print();
}

/// Prints `text` to stderr.
pub fn print_stderr(text: &str) {
    let lines: String = text.lines().map(|line| escape_ci_commands(line) + "\n").collect();
    let _ = std::io::stderr().write_all(lines.as_bytes());
}
