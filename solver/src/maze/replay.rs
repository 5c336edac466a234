//! Replays a list of moves on a maze.

use super::grid::Maze;
use crate::cell::{Cell, Direction};

/// Parses `U D L R` from `answer`, ignoring case and all other characters.
pub fn parse_moves(answer: &str) -> Vec<Direction> {
    answer.chars().filter_map(Direction::from_letter).collect()
}

/// Formats `moves` as uppercase letters.
pub fn format_moves(moves: &[Direction]) -> String {
    moves.iter().map(|direction| direction.to_letter()).collect()
}

/// Where and why moves fail to reach the goal. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum PathError {
    #[error("move {number} ({}) jumps {jump} from {from}, off the board", direction.to_letter())]
    OffBoard { number: usize, direction: Direction, from: Cell, jump: u32 },
    #[error("move {number} ({}) leaves {from}, which holds 0 and is a dead end", direction.to_letter())]
    DeadEnd { number: usize, direction: Direction, from: Cell },
    #[error("the path ends at {actual}, not at the goal {goal}")]
    WrongEnd { actual: Cell, goal: Cell },
}

/// The result of replaying moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The visited cells, from the start up to the first error.
    pub cells: Vec<Cell>,
    /// `None` if every move is legal and the last ends at the goal.
    pub error: Option<PathError>,
}

impl Maze {
    /// Replays `moves` from the start. Only the final cell must be the goal, so a path may cross it earlier.
    pub fn replay_moves(&self, moves: &[Direction]) -> Replay {
        let mut cells = vec![self.get_start()];
        let mut from = self.get_start();
        for (number, &direction) in (1..).zip(moves) {
            let Some(to) = self.get_jump_target(from, direction) else {
                let fault = match self.get_value(from) {
                    0 => PathError::DeadEnd { number, direction, from },
                    jump => PathError::OffBoard { number, direction, from, jump },
                };
                return Replay { cells, error: Some(fault) };
            };
            from = to;
            cells.push(to);
        }
        let goal = self.get_goal();
        Replay { cells, error: (from != goal).then_some(PathError::WrongEnd { actual: from, goal }) }
    }
}
