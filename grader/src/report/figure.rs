//! One case on a page: in the viewer if it has a `GridView`, otherwise as text.

use crate::assignment::Case;
use crate::assignment::view::{GridView, MAX_CELL_COUNT};
use serde_json::Value;

/// Longer paths are truncated.
const MAX_PATH_LENGTH: usize = MAX_CELL_COUNT;

pub struct Figure<'a> {
    /// The `GridView` as JSON.
    pub view: Option<String>,
    pub picture: &'a str,
    /// What the student's code printed; `None` if no code ran.
    pub log: Option<&'a str>,
}

impl<'a> Figure<'a> {
    pub fn new(view: Option<GridView>, picture: &'a str, log: Option<&'a str>) -> Self {
        Self { view: view.and_then(|view| serde_json::to_string(&view).ok()), picture, log }
    }
}

/// Returns the view of `case` with truncated paths, or `None` if it has no grid or exceeds `MAX_CELL_COUNT`.
pub fn build_bounded_view(case: &dyn Case, answer: &Value) -> Option<GridView> {
    let mut view = case.build_view(answer).filter(|view| view.cells.len() <= MAX_CELL_COUNT)?;
    for overlay in view.actual.iter_mut().chain(&mut view.reference) {
        overlay.cells.truncate(MAX_PATH_LENGTH);
        overlay.cumulative_values.truncate(MAX_PATH_LENGTH);
    }
    Some(view)
}
