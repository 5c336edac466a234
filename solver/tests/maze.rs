//! The maze search against an independent oracle, and replay errors.

mod common;

use proptest::prelude::*;
use solver::maze::{MAX_VALUE, Maze, MazeError, MazeSearch, parse_moves};
use solver::{Cell, Direction};

fn generate_mazes() -> impl Strategy<Value = Maze> {
    (1..14usize, 1..7u32).prop_flat_map(|(side, max_value)| {
        let value = prop_oneof![20 => 0..=max_value, 1 => MAX_VALUE - 3..=MAX_VALUE];
        prop::collection::vec(value, side * side)
            .prop_map(move |values| Maze::from_fn(side, |c| values[c.row * side + c.col]))
    })
}

fn compute_oracle_length(maze: &Maze, steps: &[(i64, i64)]) -> Option<usize> {
    let side = maze.get_side() as i64;
    let successors = |&(row, col): &(i64, i64)| {
        let jump = i64::from(maze.get_values()[(row * side + col) as usize]);
        let cells = steps.iter().map(move |(down, right)| (row + down * jump, col + right * jump));
        cells.filter(|(row, col)| (0..side).contains(row) && (0..side).contains(col))
    };
    pathfinding::prelude::bfs(&(0, 0), successors, |&cell| cell == (side - 1, side - 1))
        .map(|path| path.len() - 1)
}

proptest! {
    #![proptest_config(common::create_seeded_config(3000))]

    #[test]
    fn paths_are_valid_and_match_the_oracle_length(maze in generate_mazes()) {
        let path = maze.find_shortest_path();
        prop_assert_eq!(path.as_ref().map(Vec::len), compute_oracle_length(&maze, &[(-1, 0), (1, 0), (0, -1), (0, 1)]));
        if let Some(moves) = path {
            prop_assert_eq!(maze.replay_moves(&moves).error, None);
        }
    }

    #[test]
    fn reused_search_respects_excluded_directions(first in generate_mazes(), maze in generate_mazes()) {
        let mut search = MazeSearch::default();
        search.run_search(&first);
        let length = search.run_search_without(&maze, &[Direction::Up]).then(|| search.get_moves().len());
        prop_assert_eq!(length, compute_oracle_length(&maze, &[(1, 0), (0, -1), (0, 1)]));
    }
}

#[test]
fn replay_reports_the_error_and_its_move() {
    let maze = Maze::new(3, vec![2, 1, 2, 1, 1, 1, 0, 1, 1]).unwrap();
    let get_error = |answer| maze.replay_moves(&parse_moves(answer)).error.map(|error| error.to_string());
    assert_eq!(get_error("r, d"), None);
    assert_eq!(get_error("RDUD"), None, "a path may cross the goal");
    assert_eq!(get_error("RR").unwrap(), "move 2 (R) jumps 2 from (0,2), off the board");
    assert_eq!(get_error("DR").unwrap(), "move 2 (R) leaves (2,0), which holds 0 and is a dead end");
    assert_eq!(get_error("RDU").unwrap(), "the path ends at (1,2), not at the goal (2,2)");
    assert_eq!(maze.replay_moves(&parse_moves("DR")).cells, [Cell::new(0, 0), Cell::new(2, 0)]);
}

#[test]
fn no_solution_text_parses_as_two_moves() {
    assert_eq!(parse_moves("No solution"), [Direction::Left, Direction::Up]);
}

#[test]
fn invalid_side_count_or_value_is_rejected() {
    assert_eq!(Maze::new(0, vec![]), Err(MazeError::Side(0)));
    assert_eq!(Maze::new(2, vec![1]), Err(MazeError::Count(2, 1)));
    assert_eq!(Maze::new(1, vec![u32::MAX]), Err(MazeError::Value(u32::MAX)));
}
