//! The families of mazes.

use crate::seed::{Family, SeededRng};
use rand::RngExt;
use rand::seq::IndexedRandom;
use solver::maze::{MAX_SIDE, MAX_VALUE, Maze, MazeSearch};
use solver::{Cell, Direction};

/// The number of mazes with n ≤ 2 and values up to 2.
pub const TINY_COUNT: usize = 3 + 81;

const SMALL_SIZES: &[usize] = &[3, 4, 5, 6, 7, 8, 9, 10, 12, 15];
const MIXED_SIZES: &[usize] = &[3, 4, 5, 6, 7, 8, 10, 12, 13, 14, 16, 20, 25, 32, 40];

const fn define_family(
    name: &'static str,
    allowed_sizes: std::ops::RangeInclusive<usize>,
    default_sizes: &'static [usize],
    generate: fn(&mut SeededRng, usize, usize) -> Maze,
) -> Family<Maze> {
    Family { name, allowed_sizes, default_sizes, generate }
}

/// Every family of mazes.
pub static FAMILIES: [Family<Maze>; 14] = [
    define_family("tiny", 1..=2, &[2], |_, side, index| generate_tiny(side, index)),
    define_family("starter", 1..=MAX_SIDE, MIXED_SIZES, |rng, side, _| generate_starter(rng, side)),
    define_family("small-values", 1..=MAX_SIDE, MIXED_SIZES, |rng, side, _| generate_small_values(rng, side)),
    define_family("zeros", 2..=MAX_SIDE, SMALL_SIZES, |rng, side, _| generate_zeros(rng, side)),
    define_family("huge-values", 2..=MAX_SIDE, SMALL_SIZES, |rng, side, _| generate_huge_values(rng, side)),
    define_family("up-and-left", 4..=100, &[4, 5, 5, 6, 7, 8, 10, 12], generate_up_and_left),
    define_family("many-routes", 4..=MAX_SIDE, &[6, 8, 9, 10, 12, 14, 16, 20], |rng, side, _| {
        generate_many_routes(rng, side)
    }),
    define_family("all-ones", 1..=MAX_SIDE, &[3, 4, 5, 7, 10, 13, 16, 20, 30, 40], |_, side, _| {
        generate_all_ones(side)
    }),
    define_family("unsolvable", 2..=MAX_SIDE, MIXED_SIZES, generate_unsolvable),
    define_family("snake", 3..=MAX_SIDE, &[5, 7, 9, 13, 17, 25, 33, 47, 65, 101, 151], |rng, side, _| {
        generate_snake(rng, side)
    }),
    define_family("corridor", 3..=MAX_SIDE, &[6, 9, 12, 16, 24, 36, 60], |rng, side, _| {
        generate_corridor(rng, side)
    }),
    define_family("hill-climbed", 3..=30, &[4, 5, 6, 7, 8, 10], |rng, side, _| {
        generate_hill_climbed(rng, side)
    }),
    define_family(
        "large",
        3..=MAX_SIDE,
        &[110, 130, 160, 200, 270, 301, 350, 400, 1000, 1003],
        generate_large,
    ),
    define_family("long-jumps", 6..=MAX_SIDE, &[1003, 8, 300, 520, 12, 20], |rng, side, _| {
        generate_long_jumps(rng, side)
    }),
];

fn generate_tiny(side: usize, index: usize) -> Maze {
    let index = (index % TINY_COUNT) as u32;
    if side == 1 || index < 3 {
        return Maze::from_fn(1, |_| index % 3);
    }
    Maze::from_fn(2, |cell| (index - 3) / 3u32.pow((cell.row * 2 + cell.col) as u32) % 3)
}

/// Uses the value distribution of the course's starter code.
fn generate_starter(rng: &mut SeededRng, side: usize) -> Maze {
    let mut maze = Maze::from_fn(side, |_| rng.random_range(0..=(2 * side / 3) as u32));
    maze.set_value(maze.get_goal(), 0);
    maze
}

fn generate_small_values(rng: &mut SeededRng, side: usize) -> Maze {
    let max_value = rng.random_range(2..=(side as u32 / 2).clamp(2, 5));
    Maze::from_fn(side, |_| rng.random_range(1..=max_value))
}

/// Retries `generate` up to 8 times, since an unsolvable maze exposes few bugs.
fn retry_until_solvable(mut generate: impl FnMut() -> Maze) -> Maze {
    let mut search = MazeSearch::default();
    (0..8).map(|_| generate()).find(|maze| search.run_search(maze)).unwrap_or_else(generate)
}

fn generate_zeros(rng: &mut SeededRng, side: usize) -> Maze {
    let zero_probability = rng.random_range(0.2..0.5);
    retry_until_solvable(|| {
        Maze::from_fn(side, |_| if rng.random_bool(zero_probability) { 0 } else { rng.random_range(1..=3) })
    })
}

/// Values that overflow a sum, truncate to small values in a narrower type, or are at the grid boundary.
fn generate_huge_values(rng: &mut SeededRng, side: usize) -> Maze {
    let n = side as u32;
    let boundary_values =
        [MAX_VALUE, MAX_VALUE, MAX_VALUE - 1, MAX_VALUE - n, 1 << 30, (1 << 16) + 1, (1 << 8) + 1, n, n - 1];
    retry_until_solvable(|| {
        Maze::from_fn(side, |_| match rng.random_bool(0.3) {
            true => boundary_values[rng.random_range(0..boundary_values.len())],
            false => rng.random_range(1..=3),
        })
    })
}

/// Every path needs an Up or a Left move; in half of them, one that lands in row 0 or column 0.
fn generate_up_and_left(rng: &mut SeededRng, side: usize, index: usize) -> Maze {
    let mut search = MazeSearch::default();
    let to_edge = index / 8 % 2 == 1;
    loop {
        let maze = generate_planted_walk(rng, side);
        if !search.run_search(&maze) {
            continue;
        }
        let cells: Vec<Cell> = search.iter_path_backwards().collect();
        let is_upward_move = |pair: &[Cell]| pair[0].row < pair[1].row && (!to_edge || pair[0].row == 0);
        if cells.windows(2).any(is_upward_move) && !search.run_search_without(&maze, &[Direction::Up]) {
            return transpose_randomly(rng, maze);
        }
    }
}

/// A random walk to the goal, among dead ends and randomly filled cells.
fn generate_planted_walk(rng: &mut SeededRng, side: usize) -> Maze {
    let max_jump = side as u32 - 1;
    let mut maze = Maze::from_fn(side, |_| 0);
    let mut current = maze.get_start();
    for _ in 0..rng.random_range(4..16) {
        let jump = rng.random_range(1..=max_jump);
        let to = current.with_offset(Direction::ALL[rng.random_range(0..4)], jump as usize, side, side);
        if let Some(to) = to.filter(|&to| maze.get_value(to) == 0 && to != maze.get_goal()) {
            maze.set_value(current, jump);
            current = to;
        }
    }
    link_to_goal(&mut maze, current);
    Maze::from_fn(side, |cell| match maze.get_value(cell) {
        0 if rng.random_bool(0.6) => rng.random_range(1..=max_jump),
        planted => planted,
    })
}

/// Gives `from` a path to the goal, by changing it and at most one more cell.
fn link_to_goal(maze: &mut Maze, from: Cell) {
    let goal = maze.get_goal();
    let corner = if from.row == goal.row { from } else { Cell::new(from.row, goal.col) };
    maze.set_value(from, from.distance_to(corner) as u32);
    maze.set_value(corner, corner.distance_to(goal) as u32);
}

/// Short steps everywhere and a few long jumps, which mislead searches that head for the goal.
fn generate_many_routes(rng: &mut SeededRng, side: usize) -> Maze {
    let max_jump = side as u32 - 1;
    retry_until_solvable(|| {
        Maze::from_fn(side, |_| {
            let max_value = if rng.random_bool(0.2) { max_jump } else { 3 };
            rng.random_range(1..=max_value)
        })
    })
}

fn generate_all_ones(side: usize) -> Maze {
    Maze::from_fn(side, |_| 1)
}

/// Many cells are reachable, but no jump targets the goal.
fn generate_unsolvable(rng: &mut SeededRng, side: usize, index: usize) -> Maze {
    let mut maze = if index % 4 == 3 && side < 100 {
        generate_starter(rng, side)
    } else {
        generate_small_values(rng, side)
    };
    let goal = maze.get_goal();
    for jump in 1..side {
        for cell in [Cell::new(goal.row - jump, goal.col), Cell::new(goal.row, goal.col - jump)] {
            if maze.get_value(cell) as usize == jump {
                maze.set_value(cell, jump as u32 + 1);
            }
        }
    }
    maze
}

/// Rows of ones between walls of zeros, with the gaps at alternate ends.
fn generate_snake(rng: &mut SeededRng, side: usize) -> Maze {
    let maze = Maze::from_fn(side, |cell| match cell.row % 4 {
        1 => u32::from(cell.col == side - 1),
        3 => u32::from(cell.col == 0),
        _ => 1,
    });
    transpose_randomly(rng, maze)
}

/// Corridors of ones from a randomised depth-first search, so that the long path has no pattern.
fn generate_corridor(rng: &mut SeededRng, side: usize) -> Maze {
    let mut maze = Maze::from_fn(side, |_| 0);
    let mut stack = vec![maze.get_start()];
    maze.set_value(maze.get_start(), 1);
    while let Some(&current) = stack.last() {
        let get_next_two_cells = |direction| {
            Some([
                current.with_offset(direction, 1, side, side)?,
                current.with_offset(direction, 2, side, side)?,
            ])
        };
        let unvisited: Vec<_> = Direction::ALL
            .into_iter()
            .filter_map(get_next_two_cells)
            .filter(|[_, to]| maze.get_value(*to) == 0)
            .collect();
        if let Some(&[between, to]) = unvisited.choose(rng) {
            maze.set_value(between, 1);
            maze.set_value(to, 1);
            stack.push(to);
        } else {
            stack.pop();
        }
    }
    if side.is_multiple_of(2) {
        maze.set_value(Cell::new(side - 1, side - 2), 1);
    }
    maze
}

/// Changes one cell at a time, and keeps each change that does not shorten the shortest path.
fn generate_hill_climbed(rng: &mut SeededRng, side: usize) -> Maze {
    let mut maze = generate_all_ones(side);
    let mut search = MazeSearch::default();
    let mut max_length = 0;
    for _ in 0..side * side * 30 {
        let cell = Cell::new(rng.random_range(0..side), rng.random_range(0..side));
        let old_value = maze.get_value(cell);
        maze.set_value(cell, rng.random_range(1..side as u32));
        search.run_search(&maze);
        match search.iter_path_backwards().count() {
            length if length >= max_length => max_length = length,
            _ => maze.set_value(cell, old_value),
        }
    }
    maze
}

fn generate_large(rng: &mut SeededRng, side: usize, index: usize) -> Maze {
    match index % 10 {
        0 | 4 | 8 => retry_until_solvable(|| generate_starter(rng, side)),
        1 | 7 => retry_until_solvable(|| generate_small_values(rng, side)),
        2 => generate_corridor(rng, side),
        3 => generate_all_ones(side),
        6 => generate_unsolvable(rng, side, 0),
        _ => generate_snake(rng, side),
    }
}

/// The only path spirals along the border, with a jump of at least `side` − 3 in every direction.
fn generate_long_jumps(rng: &mut SeededRng, side: usize) -> Maze {
    let last = side - 1;
    let path = [
        (0, 0),
        (0, last),
        (last - 1, last),
        (last - 1, 1),
        (1, 1),
        (1, last - 1),
        (last, last - 1),
        (last, last),
    ]
    .map(|(row, col)| Cell::new(row, col));
    let mut maze = Maze::from_fn(side, |_| 0);
    path.windows(2).for_each(|jump| maze.set_value(jump[0], jump[0].distance_to(jump[1]) as u32));
    transpose_randomly(rng, maze)
}

fn transpose_randomly(rng: &mut SeededRng, maze: Maze) -> Maze {
    if rng.random_bool(0.5) {
        Maze::from_fn(maze.get_side(), |cell| maze.get_value(Cell::new(cell.col, cell.row)))
    } else {
        maze
    }
}

/// For a `maze` whose correct answer has no moves, a similar maze that requires at least one.
pub fn generate_control_maze(maze: &Maze) -> Maze {
    if maze.get_side() == 1 {
        return generate_all_ones(2);
    }
    let mut search = MazeSearch::default();
    let mut solvable = maze.clone();
    if !search.run_search(maze) {
        let goal = maze.get_goal();
        let in_line = search.get_reached().rfind(|cell| cell.row == goal.row || cell.col == goal.col);
        link_to_goal(&mut solvable, in_line.unwrap_or(maze.get_start()));
    }
    solvable
}
