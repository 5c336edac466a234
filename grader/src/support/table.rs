//! A terminal table whose column widths follow their content.

use super::console::{ConsoleBuffer, TextStyle, escape_ci_commands};
pub use console::Alignment;
use console::{measure_text_width, pad_str};

const COLUMN_SEPARATOR: &str = "  ";
/// A wider cell overflows its column, so that one outlier does not make every row wrap.
const MAX_COLUMN_WIDTH: usize = 64;

/// Rows of `COLUMN_COUNT` cells. A column whose cells are all empty is omitted.
pub struct Table<const COLUMN_COUNT: usize> {
    indent: usize,
    alignments: [Alignment; COLUMN_COUNT],
    widths: [usize; COLUMN_COUNT],
    rows: Vec<(TextStyle, [String; COLUMN_COUNT])>,
}

impl<const COLUMN_COUNT: usize> Table<COLUMN_COUNT> {
    pub fn new(alignments: [Alignment; COLUMN_COUNT]) -> Self {
        Self { indent: 0, alignments, widths: [0; COLUMN_COUNT], rows: Vec::new() }
    }

    /// Starts every row with `indent` spaces.
    pub fn with_indent(self, indent: usize) -> Self {
        Self { indent, ..self }
    }

    /// Escapes `cells` before measuring them, so callers pass raw text.
    pub fn push_row(&mut self, style: TextStyle, cells: [&str; COLUMN_COUNT]) {
        let cells = cells.map(escape_ci_commands);
        for (width, cell) in self.widths.iter_mut().zip(&cells) {
            *width = measure_text_width(cell).min(MAX_COLUMN_WIDTH).max(*width);
        }
        self.rows.push((style, cells));
    }

    /// Returns each row as a padded line, for callers that write other lines between the rows.
    pub fn format_rows(&self) -> impl Iterator<Item = (TextStyle, String)> {
        self.rows.iter().map(|(style, cells)| {
            let padded_cells: Vec<_> = (0..COLUMN_COUNT)
                .filter(|&column| self.widths[column] > 0)
                .map(|column| pad_str(&cells[column], self.widths[column], self.alignments[column], None))
                .collect();
            (*style, " ".repeat(self.indent) + &padded_cells.join(COLUMN_SEPARATOR))
        })
    }

    pub fn write_to(&self, buffer: &mut ConsoleBuffer) {
        self.format_rows().for_each(|(style, line)| buffer.push_line(style, line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn render_rows(rows: &[[&str; 3]]) -> String {
        let mut table = Table::new([Alignment::Left, Alignment::Left, Alignment::Right]).with_indent(1);
        rows.iter().for_each(|row| table.push_row(TextStyle::Plain, *row));
        let mut buffer = ConsoleBuffer::default();
        table.write_to(&mut buffer);
        buffer.into_text()
    }

    #[test]
    fn columns_fit_the_display_width_of_escaped_cells() {
        let text = render_rows(&[["迷路", "a\n", "1"], ["e\u{301}", "##[", "100"]]);
        assert_eq!(text, " 迷路  a\\n     1\n e\u{301}     ## [  100\n");
    }

    #[test]
    fn an_empty_column_is_omitted() {
        assert_eq!(render_rows(&[["a", "", "1"], ["bb", "", "2"]]), " a   1\n bb  2\n");
    }

    #[test]
    fn an_oversized_cell_overflows_without_truncation() {
        let oversized = "x".repeat(200);
        let text = render_rows(&[[&oversized, "", "1"], ["a", "", "2"]]);
        assert_eq!(text, format!(" {oversized}  1\n {:MAX_COLUMN_WIDTH$}  2\n", "a"));
    }
}
