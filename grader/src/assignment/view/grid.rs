//! The view of a grid of arbitrary characters or numbers.

use super::{CellKind, CellStyle, GridView, MAX_CELL_COUNT};

const WALL_STYLE: CellStyle = CellStyle::new("#aeb0b5", "#111317");
const CHARACTER_STYLES: [CellStyle; 5] = [
    CellStyle::new("#d9ebc6", "#2c452d"),
    CellStyle::new("#f6e5b4", "#574a25"),
    CellStyle::new("#d3e5f6", "#274058"),
    CellStyle::new("#ddd0f3", "#46376b"),
    CellStyle::new("#efc3be", "#5c2d2d"),
];
/// From the least number of a grid to the greatest.
const NUMBER_STYLES: [CellStyle; 4] = [
    CellStyle::PLAIN,
    CellStyle::new("#ece8da", "#363a3e"),
    CellStyle::new("#e1dac2", "#424340"),
    CellStyle::new("#d4caa8", "#504d41"),
];

impl GridView {
    /// Draws a grid of characters. Returns `None` if it is empty, ragged or over `MAX_CELL_COUNT`.
    pub fn from_characters(title: &str, rows: &[Vec<char>]) -> Option<Self> {
        build_view(title, rows, |&character, _| match character {
            '.' | ' ' | '0' => CellStyle::PLAIN,
            '#' | '@' => WALL_STYLE,
            // A key and its door are conventionally one letter in two cases, so they share a colour.
            _ => CHARACTER_STYLES[character.to_ascii_lowercase() as usize % CHARACTER_STYLES.len()],
        })
    }

    /// Draws a grid of numbers, shaded by rank. Returns `None` if it is empty, ragged or over `MAX_CELL_COUNT`.
    pub fn from_numbers<T: Ord + ToString>(title: &str, rows: &[Vec<T>]) -> Option<Self> {
        build_view(title, rows, |_, quantile| {
            NUMBER_STYLES[(quantile * (NUMBER_STYLES.len() - 1) as f64).round() as usize]
        })
    }
}

/// `get_style` takes a value and its rank among the distinct values, scaled to 0..=1.
fn build_view<T: Ord + ToString>(
    title: &str,
    rows: &[Vec<T>],
    get_style: impl Fn(&T, f64) -> CellStyle,
) -> Option<GridView> {
    let column_count = rows.first()?.len();
    if !(1..=MAX_CELL_COUNT).contains(&(rows.len() * column_count))
        || rows.iter().any(|row| row.len() != column_count)
    {
        return None;
    }
    let mut values: Vec<&T> = rows.iter().flatten().collect();
    values.sort_unstable();
    values.dedup();
    let kinds = values.iter().enumerate().map(|(rank, value)| CellKind {
        style: get_style(value, rank as f64 / (values.len() - 1).max(1) as f64),
        text: value.to_string(),
        description: format!("holds \"{}\"", value.to_string()),
    });
    let cells = rows.iter().flatten().map(|value| values.partition_point(|&lower| lower < value));
    Some(GridView::new(title, column_count, kinds.collect(), cells.collect()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_keep_their_values_in_row_major_order() {
        let view = GridView::from_numbers("", &[vec![10, -1, 2], vec![2, 2, 10]]).unwrap();
        let texts: Vec<&str> = view.cells.iter().map(|&kind| view.kinds[kind].text.as_str()).collect();
        assert_eq!((view.column_count, texts), (3, vec!["10", "-1", "2", "2", "2", "10"]));
    }

    #[test]
    fn an_empty_ragged_or_oversized_grid_has_no_view() {
        for rows in
            [vec![], vec![vec![]], vec![vec!['.'], vec!['.', '#']], vec![vec!['.'; MAX_CELL_COUNT + 1]]]
        {
            assert!(GridView::from_characters("", &rows).is_none());
        }
    }
}
