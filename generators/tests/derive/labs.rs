//! Native labs for the tests.

use generators::derive::{Choices, ExplorationResult, Lab, Recipe};
use solver::space::{Cost, Limits, Move, StateSpace, explore_space};
use std::cmp::Ordering;
use std::ops::RangeInclusive;

/// (row, column, the rest of the state).
pub type State = (i64, i64, i64);
pub type Moves = Vec<Move<char, State>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub rows: Vec<Vec<i64>>,
    pub start: State,
    pub goal: (i64, i64),
}

impl Case {
    /// A square grid that is crossed from the top left to the bottom right.
    fn from_grid(size: usize, extra: i64, mut draw_cell: impl FnMut() -> i64) -> Self {
        let rows = (0..size).map(|_| (0..size).map(|_| draw_cell()).collect()).collect();
        Self { rows, start: (0, 0, extra), goal: (size as i64 - 1, size as i64 - 1) }
    }

    /// Returns the value of a cell, or `None` if it is a wall or outside the grid.
    fn get_cell(&self, row: i64, column: i64) -> Option<i64> {
        self.rows.get(row as usize)?.get(column as usize).copied().filter(|&value| value != WALL)
    }

    pub fn is_goal(&self, state: State) -> bool {
        (state.0, state.1) == self.goal
    }
}

#[derive(Clone)]
pub struct TestLab {
    pub sizes: RangeInclusive<usize>,
    pub generate: fn(&mut Choices, usize) -> Case,
    pub list_moves: fn(&Case, State) -> Moves,
}

impl TestLab {
    pub fn replay_recipe(&self, recipe: &Recipe) -> Case {
        (self.generate)(&mut Choices::new(recipe), recipe.size)
    }
}

impl Lab for TestLab {
    type Case = Case;
    type Label = char;
    type Position = (i64, i64);
    type Error = String;

    fn generate_case(&self, choices: &mut Choices, size: usize) -> Result<Case, String> {
        if size == 0 { Err("size is 0".into()) } else { Ok((self.generate)(choices, size)) }
    }

    fn encode_case(&self, case: &Case) -> Vec<u8> {
        let ends = [case.start.0, case.start.1, case.start.2, case.goal.0, case.goal.1];
        case.rows.iter().flatten().chain(&ends).flat_map(|value| value.to_le_bytes()).collect()
    }

    fn explore_case(&self, case: &Case, limits: Limits) -> ExplorationResult<Self> {
        explore_space(&Space(self, case), limits)
    }
}

struct Space<'a>(&'a TestLab, &'a Case);

impl StateSpace for Space<'_> {
    type State = State;
    type Label = char;
    type Position = (i64, i64);
    type Error = String;

    fn get_start(&self) -> Result<State, String> {
        Ok(self.1.start)
    }

    fn is_goal(&self, state: &State) -> Result<bool, String> {
        Ok(self.1.is_goal(*state))
    }

    fn list_moves(&self, state: &State, moves: &mut Moves) -> Result<(), String> {
        moves.extend((self.0.list_moves)(self.1, *state));
        Ok(())
    }

    fn get_position(&self, state: &State) -> Result<(i64, i64), String> {
        Ok((state.0, state.1))
    }

    fn compare_states(&self, left: &State, right: &State) -> Ordering {
        left.cmp(right)
    }
}

const WALL: i64 = -1;
const STEPS: [(char, i64, i64); 4] = [('U', -1, 0), ('R', 0, 1), ('D', 1, 0), ('L', 0, -1)];
const DIAGONALS: [(char, i64, i64); 4] = [('7', -1, -1), ('9', -1, 1), ('3', 1, 1), ('1', 1, -1)];

pub fn draw_integer(choices: &mut Choices, low: i64, high: i64) -> i64 {
    choices.draw_integer(low, high).unwrap_or(low)
}

fn generate_walls(choices: &mut Choices, size: usize) -> Case {
    Case::from_grid(size, 0, || if choices.draw_float() < 0.25 { WALL } else { 0 })
}

/// `enter_cell` maps a step's index and the value of its target cell to the rest of the state and the cost.
fn list_steps(
    case: &Case,
    (row, column, _): State,
    steps: impl IntoIterator<Item = (char, i64, i64)>,
    enter_cell: impl Fn(i64, i64) -> Option<(i64, Cost)>,
) -> Moves {
    let moves = (0..).zip(steps).filter_map(|(index, (label, row_offset, column_offset))| {
        let (row, column) = (row + row_offset, column + column_offset);
        let (extra, cost) = enter_cell(index, case.get_cell(row, column)?)?;
        Some(Move { label, target: (row, column, extra), cost })
    });
    moves.collect()
}

const UNIT_COST: Cost = Cost::Integer(1);

pub const JUMP_MAZE: TestLab = TestLab {
    sizes: 1..=20,
    generate: |choices, size| {
        let max_jump = draw_integer(choices, 1, size as i64);
        Case::from_grid(size, 0, || draw_integer(choices, 0, max_jump))
    },
    list_moves: |case, state| {
        let jump = case.rows[state.0 as usize][state.1 as usize];
        list_steps(
            case,
            state,
            STEPS.map(|(label, row, column)| (label, row * jump, column * jump)),
            |_, _| Some((0, UNIT_COST)),
        )
    },
};

/// Cells 1 to 3 are keys, and 4 to 6 are their doors.
pub const KEYS_AND_DOORS: TestLab = TestLab {
    sizes: 2..=10,
    generate: |choices, size| {
        Case::from_grid(size, 0, || match draw_integer(choices, 0, 39) {
            value @ 0..=6 => value,
            7..=16 => WALL,
            _ => 0,
        })
    },
    list_moves: |case, state| {
        list_steps(case, state, STEPS, |_, cell| match cell {
            1..=3 => Some((state.2 | 1 << (cell - 1), UNIT_COST)),
            4..=6 if state.2 >> (cell - 4) & 1 == 0 => None,
            _ => Some((state.2, UNIT_COST)),
        })
    },
};

/// A move uses one of 6 units of fuel, and a cell with 1 refills the tank.
pub const FUEL: TestLab = TestLab {
    sizes: 2..=10,
    generate: |choices, size| {
        Case::from_grid(size, 6, || {
            [1, WALL, WALL, 0, 0, 0, 0, 0, 0, 0][draw_integer(choices, 0, 9) as usize]
        })
    },
    list_moves: |case, state| {
        list_steps(case, state, STEPS, |_, cell| {
            (state.2 > 0).then_some((if cell == 1 { 6 } else { state.2 - 1 }, UNIT_COST))
        })
    },
};

/// A change of direction costs 3 more.
pub const TURNS: TestLab = TestLab {
    sizes: 2..=12,
    generate: generate_walls,
    list_moves: |case, state| {
        list_steps(case, state, STEPS, |heading, _| {
            Some((heading, Cost::Integer(if heading == state.2 { 1 } else { 4 })))
        })
    },
};

pub const KNIGHT: TestLab = TestLab {
    sizes: 1..=12,
    generate: generate_walls,
    list_moves: |case, state| {
        let offsets = [(1, 2), (2, 1), (-1, 2), (2, -1), (1, -2), (-2, 1), (-1, -2), (-2, -1)];
        let steps = ('a'..).zip(offsets).map(|(label, (row, column))| (label, row, column));
        list_steps(case, state, steps, |_, _| Some((0, UNIT_COST)))
    },
};

pub const OCTILE: TestLab = TestLab {
    sizes: 2..=16,
    generate: generate_walls,
    list_moves: |case, state| {
        let get_cost = |index| Cost::Float(if index < 4 { 1.0 } else { std::f64::consts::SQRT_2 });
        list_steps(case, state, STEPS.into_iter().chain(DIAGONALS), |index, _| Some((0, get_cost(index))))
    },
};

/// Each row is an undirected edge (a, b, weight). A label names the target vertex.
pub const ROADS: TestLab = TestLab {
    sizes: 2..=24,
    generate: |choices, size| {
        let last = size as i64 - 1;
        let rows = (0..2 * size).map(|_| {
            [(0, last), (0, last), (1, 20)].map(|(low, high)| draw_integer(choices, low, high)).into()
        });
        Case { rows: rows.collect(), start: (0, 0, 0), goal: (last, 0) }
    },
    list_moves: |case, state| {
        let edges = case.rows.iter().flat_map(|row| [(row[0], row[1], row[2]), (row[1], row[0], row[2])]);
        let edges = edges.filter(|edge| edge.0 == state.0);
        edges
            .map(|(_, to, cost)| Move {
                label: (b'a' + to as u8).into(),
                target: (to, 0, 0),
                cost: Cost::Integer(cost),
            })
            .collect()
    },
};

/// Tile `n` is digit `n` of the state in base 16, and the blank is 0.
const SOLVED_PUZZLE: i64 = 0x8_7654_3210;

fn list_slides((board, _, _): State) -> Moves {
    let blank = (0..9).find(|index| board >> (4 * index) & 15 == 0).unwrap_or(0);
    let slides = STEPS.into_iter().filter_map(|(label, row, column)| {
        let (row, column) = (blank / 3 + row, blank % 3 + column);
        let shift = ((0..3).contains(&row) && (0..3).contains(&column)).then_some(4 * (3 * row + column))?;
        let tile = board >> shift & 15;
        Some(Move { label, target: (board - (tile << shift) + (tile << (4 * blank)), 0, 0), cost: UNIT_COST })
    });
    slides.collect()
}

/// The size is the number of random slides from the solved 3 × 3 board.
pub const SLIDING_PUZZLE: TestLab = TestLab {
    sizes: 1..=30,
    generate: |choices, size| {
        let start = (0..size).fold((SOLVED_PUZZLE, 0, 0), |state, _| {
            let slides = list_slides(state);
            slides[choices.draw_index(slides.len()).unwrap_or(0)].target
        });
        Case { rows: Vec::new(), start, goal: (SOLVED_PUZZLE, 0) }
    },
    list_moves: |_, state| list_slides(state),
};
