//! The first cell of a row that passed or failed.

use crate::support::console::TextStyle;

/// Returns the style of the row, and `name` after a check mark or a cross.
pub fn format_status_label(is_success: bool, name: &str) -> (TextStyle, String) {
    if is_success {
        (TextStyle::Success, format!("✓ {name}"))
    } else {
        (TextStyle::Error, format!("✗ {name}"))
    }
}
