//! Shrink candidates for a maze.

use super::families::FAMILIES;
use crate::seed::Seed;
use solver::Cell;
use solver::maze::Maze;

/// Larger mazes are only cropped: one candidate per cell would be too many.
const MAX_SIDE_FOR_FULL_SHRINK: usize = 12;

/// Mazes with a smaller side than `maze`, or the same side and fewer non-zero cells; largest reduction first.
pub fn generate_shrink_candidates(maze: &Maze) -> impl Iterator<Item = Maze> {
    let side = maze.get_side();
    // A failure rarely survives an edit that changes the size, so newly generated small mazes are tried too.
    let generated = (3..side.min(6)).flat_map(move |size| {
        let families = FAMILIES
            .iter()
            .filter(move |family| family.allowed_sizes.contains(&size) && family.name != "hill-climbed");
        families
            .flat_map(move |family| (0..8).map(move |index| family.generate_case(Seed(0), index, Some(size))))
    });
    let crop_sides = [2, 3, 5, side / 4, side / 2, side * 3 / 4]
        .into_iter()
        .filter(move |&size| (2..side).contains(&size));
    let crops = crop_sides.flat_map(move |size| {
        [0, side - size].map(|offset| {
            Maze::from_fn(size, |cell| maze.get_value(Cell::new(cell.row + offset, cell.col + offset)))
        })
    });
    let edited_side = if side <= MAX_SIDE_FOR_FULL_SHRINK { side } else { 0 };
    let iter_cells =
        move || (0..edited_side * edited_side).map(move |index| Cell::new(index / side, index % side));
    let reduced =
        iter_cells().filter(move |_| side > 1).map(|intersection| remove_row_and_column(maze, intersection));
    let zeroed =
        iter_cells().filter(move |&cell| maze.get_value(cell) != 0 && cell != maze.get_goal()).map(|cell| {
            let mut simpler = maze.clone();
            simpler.set_value(cell, 0);
            simpler
        });
    crops.chain(reduced).chain(generated).chain(zeroed)
}

/// Removes a row and a column, and shortens the jumps that crossed them.
fn remove_row_and_column(maze: &Maze, intersection: Cell) -> Maze {
    Maze::from_fn(maze.get_side() - 1, |cell| {
        let old = Cell::new(
            cell.row + usize::from(cell.row >= intersection.row),
            cell.col + usize::from(cell.col >= intersection.col),
        );
        let jump = maze.get_value(old);
        let crosses_line = |from: usize, line: usize, to: usize| (from < line) != (to < line);
        let mut targets =
            solver::Direction::ALL.into_iter().filter_map(|direction| maze.get_jump_target(old, direction));
        jump - u32::from(targets.any(|to| {
            crosses_line(old.row, intersection.row, to.row) || crosses_line(old.col, intersection.col, to.col)
        }))
    })
}
