//! The maze grid and its jump rule.

use crate::cell::{Cell, Direction};

/// The maximum side length of a maze.
pub const MAX_SIDE: usize = 4096;
/// The maximum cell value: that of a Java `int`.
pub const MAX_VALUE: u32 = i32::MAX as u32;

/// A square of jump lengths. The start is at the top left and the goal at the bottom right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maze {
    side: usize,
    values: Vec<u32>,
}

/// Why [`Maze::new`] rejected its arguments.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MazeError {
    /// The side is 0 or above [`MAX_SIDE`].
    #[error("n is {0}, but must be from 1 to {MAX_SIDE}")]
    Side(usize),
    /// The values do not fill the square.
    #[error("{1} values do not fill a {0} × {0} maze")]
    Count(usize, usize),
    /// A value is above [`MAX_VALUE`].
    #[error("the value {0} is above {MAX_VALUE}")]
    Value(u32),
}

impl Maze {
    /// Builds a maze from `values` in row-major order.
    pub fn new(side: usize, values: Vec<u32>) -> Result<Self, MazeError> {
        if !(1..=MAX_SIDE).contains(&side) {
            return Err(MazeError::Side(side));
        }
        if values.len() != side * side {
            return Err(MazeError::Count(side, values.len()));
        }
        match values.iter().copied().max() {
            Some(value) if value > MAX_VALUE => Err(MazeError::Value(value)),
            _ => Ok(Self { side, values }),
        }
    }

    /// Builds a maze by calling `get_value` for each cell in row-major order.
    ///
    /// # Panics
    /// If [`Maze::new`] rejects `side` or a value.
    pub fn from_fn(side: usize, mut get_value: impl FnMut(Cell) -> u32) -> Self {
        let mut values = Vec::with_capacity(side * side);
        for row in 0..side {
            values.extend((0..side).map(|col| get_value(Cell::new(row, col))));
        }
        Self::new(side, values).expect("side and values must be within MAX_SIDE and MAX_VALUE")
    }

    /// The side length n of the n × n grid.
    pub fn get_side(&self) -> usize {
        self.side
    }

    /// Every value, in row-major order.
    pub fn get_values(&self) -> &[u32] {
        &self.values
    }

    /// The rows, from the top.
    pub fn iter_rows(&self) -> impl Iterator<Item = &[u32]> {
        self.values.chunks(self.side)
    }

    /// The top left cell.
    pub fn get_start(&self) -> Cell {
        Cell::new(0, 0)
    }

    /// The bottom right cell.
    pub fn get_goal(&self) -> Cell {
        Cell::new(self.side - 1, self.side - 1)
    }

    /// The jump length at a cell.
    pub fn get_value(&self, cell: Cell) -> u32 {
        self.values[cell.row * self.side + cell.col]
    }

    /// Sets the value of `cell`, clamped to [`MAX_VALUE`].
    pub fn set_value(&mut self, cell: Cell, value: u32) {
        self.values[cell.row * self.side + cell.col] = value.min(MAX_VALUE);
    }

    /// The target of a jump; `None` if `from` holds 0 or the target is out of bounds.
    pub fn get_jump_target(&self, from: Cell, direction: Direction) -> Option<Cell> {
        match self.get_value(from) {
            0 => None,
            length => from.with_offset(direction, length as usize, self.side, self.side),
        }
    }
}
