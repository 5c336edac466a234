//! Number mazes.

mod families;
pub mod java_format;
mod shrink;
pub mod text_format;

pub use families::{FAMILIES, TINY_COUNT, generate_control_maze};
pub use shrink::generate_shrink_candidates;

use crate::dat::DatError;
use crate::encoding::decode_text;
use solver::maze::Maze;

/// Reads a maze in either format.
pub fn parse_maze_file(bytes: &[u8]) -> Result<Maze, DatError> {
    if java_format::is_serialised(bytes) {
        java_format::deserialise_maze(bytes)
    } else {
        text_format::parse_maze(&decode_text(bytes))
    }
}
