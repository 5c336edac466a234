//! The data that the viewer draws: a grid or a graph, markers and paths. `assets/board.js` declares the same types.

mod graph;
mod grid;
mod layout;

use serde::Serialize;

/// A larger grid is unreadable and makes its page too large.
pub const MAX_CELL_COUNT: usize = 100 * 100;

/// Cell indices are row-major. If `graph` is set, each cell is a node, and a cell index is a node index.
#[derive(Serialize)]
pub struct GridView {
    /// Such as "BFS" or "safest".
    pub title: String,
    pub column_count: usize,
    pub graph: Option<graph::GraphLayout>,
    pub kinds: Vec<CellKind>,
    /// For each cell, an index into `kinds`.
    pub cells: Vec<usize>,
    pub markers: Vec<Marker>,
    /// Whether the paths are visit orders, whose consecutive cells need not be adjacent.
    pub is_visit_order: bool,
    /// The names of a path's `cumulative_values`, such as "distance".
    pub metric_names: Vec<String>,
    /// The student's answer.
    pub actual: Option<PathOverlay>,
    pub reference: Option<PathOverlay>,
}

impl GridView {
    /// Creates a view without markers or paths, whose one metric is the cost.
    fn new(title: &str, column_count: usize, kinds: Vec<CellKind>, cells: Vec<usize>) -> Self {
        Self {
            title: title.into(),
            column_count,
            graph: None,
            kinds,
            cells,
            markers: Vec::new(),
            is_visit_order: false,
            metric_names: vec!["cost".into()],
            actual: None,
            reference: None,
        }
    }
}

#[derive(Serialize)]
pub struct CellKind {
    pub style: CellStyle,
    /// Drawn on the cell.
    pub text: String,
    /// Shown when the cell is selected.
    pub description: String,
}

#[derive(Clone, Copy, Serialize)]
pub struct CellStyle {
    /// The CSS fill colour in the light colour scheme and in print.
    pub light_color: &'static str,
    /// The CSS fill colour in the dark colour scheme.
    pub dark_color: &'static str,
    /// A kind with an emblem is listed in the legend.
    pub emblem: Option<Emblem>,
}

impl CellStyle {
    pub const PLAIN: Self = Self::new("#f6f5f0", "#2c323c");

    pub const fn new(light_color: &'static str, dark_color: &'static str) -> Self {
        Self { light_color, dark_color, emblem: None }
    }
}

/// An icon that distinguishes a kind without relying on colour.
#[derive(Clone, Copy, Serialize)]
pub struct Emblem {
    /// The label in the legend.
    pub name: &'static str,
    /// SVG path data in a 100 × 100 cell. The legend shows the region from 66 to 100 on both axes.
    pub path: &'static str,
}

#[derive(Serialize)]
pub struct Marker {
    pub cell: usize,
    /// A letter or a number.
    pub text: String,
    /// Such as "waypoint 1". The legend omits a marker that has the name of an emblem.
    pub name: String,
}

impl Marker {
    pub fn new(cell: usize, text: &str, name: &str) -> Self {
        Self { cell, text: text.into(), name: name.into() }
    }
}

#[derive(Serialize)]
pub struct PathOverlay {
    pub cells: Vec<usize>,
    /// For each of `cells`, the value of each metric on arrival.
    pub cumulative_values: Vec<Vec<f64>>,
    /// The first index into `cells` that violates a rule.
    pub first_error_index: Option<usize>,
}

impl PathOverlay {
    /// `steps` holds each cell index with the cost on arrival. `is_wrong` marks the last of them.
    pub fn from_steps(steps: impl IntoIterator<Item = (usize, f64)>, is_wrong: bool) -> Self {
        let (cells, cumulative_values): (Vec<_>, _) =
            steps.into_iter().map(|(cell, cost)| (cell, vec![cost])).unzip();
        Self { first_error_index: cells.len().checked_sub(1).filter(|_| is_wrong), cells, cumulative_values }
    }
}
