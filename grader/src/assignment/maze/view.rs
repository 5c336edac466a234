//! A maze as the viewer draws it.

use crate::assignment::view::{CellKind, CellStyle, GridView, MAX_CELL_COUNT, Marker, PathOverlay};
use crate::support::text::pluralize;
use solver::maze::{Maze, PathError, parse_moves};
use solver::{Cell, Direction};

const DEAD_END_STYLE: CellStyle = CellStyle { light_color: "#dcdad2", dark_color: "#171a20", emblem: None };

/// `answer` is the student's stored answer, which ends in an ellipsis if it was truncated.
pub fn build_view(
    maze: &Maze,
    shortest_path: Option<&[Direction]>,
    answer: Option<&str>,
) -> Option<GridView> {
    if maze.get_values().len() > MAX_CELL_COUNT {
        return None;
    }
    let mut values = maze.get_values().to_vec();
    values.sort_unstable();
    values.dedup();
    let actual = answer.and_then(|answer| {
        let moves = parse_moves(answer);
        // No moves means "no path", unless the start is the goal.
        (!moves.is_empty() || maze.get_side() == 1)
            .then(|| build_overlay(maze, &moves, answer.ends_with('…')))
    });
    Some(GridView {
        title: "fewest jumps".into(),
        column_count: maze.get_side(),
        graph: None,
        cells: maze.get_values().iter().map(|value| values.partition_point(|lower| lower < value)).collect(),
        kinds: values.into_iter().map(build_cell_kind).collect(),
        markers: vec![
            Marker::new(get_cell_index(maze, maze.get_start()), "S", "start"),
            Marker::new(get_cell_index(maze, maze.get_goal()), "G", "goal"),
        ],
        is_visit_order: false,
        metric_names: Vec::new(),
        actual,
        reference: shortest_path.map(|shortest_path| build_overlay(maze, shortest_path, false)),
    })
}

fn get_cell_index(maze: &Maze, cell: Cell) -> usize {
    cell.row * maze.get_side() + cell.col
}

fn build_cell_kind(value: u32) -> CellKind {
    let (style, description) = match value {
        0 => (DEAD_END_STYLE, "holds 0, so no jump leaves it".into()),
        _ => {
            (CellStyle::PLAIN, format!("a jump from here goes exactly {}", pluralize(value as usize, "cell")))
        }
    };
    CellKind { style, text: value.to_string(), description }
}

fn build_overlay(maze: &Maze, moves: &[Direction], is_truncated: bool) -> PathOverlay {
    let replay = maze.replay_moves(moves);
    let error = replay.error.filter(|error| !(is_truncated && matches!(error, PathError::WrongEnd { .. })));
    PathOverlay {
        cells: replay.cells.iter().map(|&cell| get_cell_index(maze, cell)).collect(),
        cumulative_values: vec![Vec::new(); replay.cells.len()],
        first_error_index: error.map(|_| replay.cells.len() - 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_actual_path(answer: &str) -> Option<(Vec<usize>, Option<usize>)> {
        let maze = Maze::new(3, vec![2, 1, 2, 1, 1, 1, 0, 1, 0]).unwrap();
        build_view(&maze, None, Some(answer))
            .unwrap()
            .actual
            .map(|overlay| (overlay.cells, overlay.first_error_index))
    }

    #[test]
    fn an_overlay_ends_at_the_first_invalid_move() {
        assert_eq!(build_actual_path("RD"), Some((vec![0, 2, 8], None)));
        assert_eq!(build_actual_path("RRD"), Some((vec![0, 2], Some(1))));
        assert_eq!(build_actual_path("DR"), Some((vec![0, 6], Some(1))));
        assert_eq!(build_actual_path("RL"), Some((vec![0, 2, 0], Some(2))));
        assert_eq!(build_actual_path("RL…"), Some((vec![0, 2, 0], None)));
        assert_eq!(build_actual_path(""), None);
    }
}
