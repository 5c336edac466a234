//! The maze's function, and its native rules as the judge uses them.

use crate::assignment::function::{Function, JudgeRules, Parameter, RequestLayout, ReturnKind};
use crate::protocol::{WireType, WireValue};
use anyhow::Result;
use solver::maze::{Maze, PathError};
use solver::space::{Cost, Move, Replay, ReplayFailure, StateSpace};
use solver::{Cell, Direction};
use std::cmp::Ordering;
use std::convert::Infallible;
use std::sync::LazyLock;

pub static FUNCTION: LazyLock<Function> = LazyLock::new(|| {
    let parameter = Parameter { name: "maze".into(), wire_type: WireType::IntGrid };
    Function {
        description:
            "Finds the fewest jumps from the top left to the bottom right, as the letters U, D, L and R.\n\
                      From `maze[row][col]` you jump exactly that many cells, never off the board."
                .into(),
        request_layout: RequestLayout::SquareGrid,
        ..Function::new("solve_maze", vec![parameter], vec![ReturnKind::Moves])
    }
});

pub struct MazeRules<'a>(pub &'a Maze);

impl StateSpace for MazeRules<'_> {
    type State = Cell;
    type Label = Direction;
    type Position = Cell;
    type Error = Infallible;

    fn get_start(&self) -> Result<Cell, Infallible> {
        Ok(self.0.get_start())
    }

    fn is_goal(&self, cell: &Cell) -> Result<bool, Infallible> {
        Ok(*cell == self.0.get_goal())
    }

    fn list_moves(&self, cell: &Cell, moves: &mut Vec<Move<Direction, Cell>>) -> Result<(), Infallible> {
        moves.extend(Direction::ALL.into_iter().filter_map(|label| {
            Some(Move { label, target: self.0.get_jump_target(*cell, label)?, cost: Cost::Integer(1) })
        }));
        Ok(())
    }

    fn get_position(&self, cell: &Cell) -> Result<Cell, Infallible> {
        Ok(*cell)
    }

    fn compare_states(&self, left: &Cell, right: &Cell) -> Ordering {
        left.cmp(right)
    }
}

impl JudgeRules for MazeRules<'_> {
    fn parse_label(&self, text: &str) -> Option<Direction> {
        Direction::from_letter(text.parse().ok()?)
    }

    fn format_label(&self, direction: &Direction) -> String {
        direction.to_letter().into()
    }

    fn decode_position(&self, value: &WireValue) -> Option<Cell> {
        let WireValue::Cell(row, column) = *value else { return None };
        Some(Cell::new(row.try_into().ok()?, column.try_into().ok()?))
    }

    fn encode_position(&self, cell: &Cell) -> Result<WireValue> {
        Ok(WireValue::Cell(cell.row.try_into()?, cell.col.try_into()?))
    }

    fn get_move_alphabet(&self) -> &[char] {
        &['U', 'D', 'L', 'R']
    }

    fn replay_moves(&self, directions: &[Direction]) -> Result<Replay<Cell>> {
        let replay = self.0.replay_moves(directions);
        let move_count = replay.cells.len() - 1;
        let failure = replay.error.map(|error| match error {
            PathError::WrongEnd { .. } => ReplayFailure::GoalNotReached,
            _ => ReplayFailure::IllegalMove { index: move_count },
        });
        Ok(Replay { states: replay.cells, cost: Cost::Integer(move_count as i64), failure })
    }

    fn explain_invalid_moves(&self, directions: &[Direction]) -> Option<String> {
        self.0.replay_moves(directions).error.map(|error| error.to_string())
    }

    fn transpose_moves(&self, directions: &[Direction]) -> Option<Vec<Direction>> {
        Some(directions.iter().map(|&direction| Direction::ALL[(direction as usize + 2) % 4]).collect())
    }
}
