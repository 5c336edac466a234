//! Positions and directions on a grid.

use std::fmt;

/// A position, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// Increases downwards.
    pub row: usize,
    /// Increases to the right.
    pub col: usize,
}

impl Cell {
    /// The cell at `(row, col)`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell at `distance` in `direction`; `None` if it is outside a grid of `rows` × `cols`.
    pub fn with_offset(
        self,
        direction: Direction,
        distance: usize,
        rows: usize,
        cols: usize,
    ) -> Option<Self> {
        let Self { row, col } = self;
        let to = match direction {
            Direction::Up => Self::new(row.checked_sub(distance)?, col),
            Direction::Down => Self::new(row.checked_add(distance)?, col),
            Direction::Left => Self::new(row, col.checked_sub(distance)?),
            Direction::Right => Self::new(row, col.checked_add(distance)?),
        };
        (to.row < rows && to.col < cols).then_some(to)
    }

    /// The Manhattan distance.
    pub fn distance_to(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The direction of another cell in the same row or column.
    pub fn direction_to(self, other: Self) -> Direction {
        match () {
            () if other.row < self.row => Direction::Up,
            () if other.row > self.row => Direction::Down,
            () if other.col < self.col => Direction::Left,
            () => Direction::Right,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row, self.col)
    }
}

/// One of the four movement directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards row 0.
    Up,
    /// Away from row 0.
    Down,
    /// Towards column 0.
    Left,
    /// Away from column 0.
    Right,
}

impl Direction {
    /// In the order `U D L R`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn to_letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    /// Parses `U`, `D`, `L` or `R`, ignoring case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.to_letter() == letter.to_ascii_uppercase())
    }
}
