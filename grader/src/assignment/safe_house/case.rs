//! Constants and comparisons that all four kinds of case share.

use std::time::Duration;

/// The maximum absolute error of a student's `double`.
const TOLERANCE: f64 = 1e-6;
pub const MIN_TIME_LIMIT: Duration = Duration::from_millis(250);

pub fn is_close(actual: f64, expected: f64) -> bool {
    actual == expected || (actual - expected).abs() <= TOLERANCE
}

/// The first integer of a request, which tells the driver how to decode the rest.
pub enum RequestKind {
    Map,
    Tile,
    FixMetro,
    Graph,
    Queue,
}
