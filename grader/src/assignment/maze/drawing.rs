//! Text rendering of mazes.

use crate::support::text::pluralize;
use solver::maze::{Maze, format_moves};
use solver::{Cell, Direction};
use std::collections::HashMap;

const MAX_RENDERED_SIDE: usize = 40;

/// The values in columns, with an arrow after each cell that `moves` leave.
pub fn render_grid(maze: &Maze, moves: &[Direction]) -> String {
    let arrows: HashMap<Cell, Direction> =
        maze.replay_moves(moves).cells.into_iter().zip(moves.iter().copied()).collect();
    let width = maze.get_values().iter().max().map_or(1, |value| value.to_string().len());
    let format_cell = |cell: Cell| {
        let suffix = match arrows.get(&cell) {
            Some(&direction) => ["↑ ", "↓ ", "← ", "→ "][direction as usize],
            None if moves.is_empty() => " ",
            None if cell == maze.get_goal() => "* ",
            None => "  ",
        };
        format!("{:>width$}{suffix}", maze.get_value(cell))
    };
    let format_row = |row| {
        (0..maze.get_side())
            .map(|col| format_cell(Cell::new(row, col)))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    (0..maze.get_side()).map(format_row).collect::<Vec<_>>().join("\n")
}

pub fn render_solution(maze: &Maze, moves: Option<&[Direction]>) -> String {
    let side = maze.get_side();
    let grid = match side {
        ..=MAX_RENDERED_SIDE => render_grid(maze, moves.unwrap_or_default()),
        _ => format!("({side} × {side} is too large to draw here)"),
    };
    match moves {
        None => format!("{grid}\n\nno path"),
        Some([]) => format!("{grid}\n\n0 moves: the start is the goal"),
        Some(moves) => format!("{grid}\n\n{}: {}", pluralize(moves.len(), "move"), format_moves(moves)),
    }
}
