//! The number maze: from a cell that holds k, jump exactly k cells in a straight line.

mod grid;
mod replay;
mod search;

pub use grid::{MAX_SIDE, MAX_VALUE, Maze, MazeError};
pub use replay::{PathError, Replay, format_moves, parse_moves};
pub use search::MazeSearch;
