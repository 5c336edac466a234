mod grid;

pub fn solve_maze(maze: &grid::Grid) -> Option<Vec<(usize, usize)>> {
    maze.row.iter().enumerate().map(|(column, is_open)| is_open.then_some((0, column))).collect()
}

fn main() {}
