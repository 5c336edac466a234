//! Breadth-first search over flat arrays.

use super::grid::Maze;
use crate::cell::{Cell, Direction};

/// A queue entry: the parent's queue index, the row and the column. It is a plain integer so that the queue
/// is allocated as lazily zeroed pages.
type Entry = u64;

fn pack_entry(parent: usize, row: usize, col: usize) -> Entry {
    (parent as u64) << 32 | (row as u64) << 16 | col as u64
}

fn unpack_cell(entry: Entry) -> Cell {
    Cell::new(usize::from((entry >> 16) as u16), usize::from(entry as u16))
}

/// A breadth-first search whose buffers are reusable across mazes.
#[derive(Debug, Default)]
pub struct MazeSearch {
    queue: Vec<Entry>,
    visited: Vec<bool>,
    queued_count: usize,
    goal_index: Option<usize>,
}

impl MazeSearch {
    /// Searches `maze` from the start. Returns whether the goal is reachable.
    pub fn run_search(&mut self, maze: &Maze) -> bool {
        self.run_search_without(maze, &[])
    }

    /// As [`run_search`](Self::run_search), without moves in the `excluded` directions.
    pub fn run_search_without(&mut self, maze: &Maze, excluded: &[Direction]) -> bool {
        let (side, values) = (maze.get_side(), maze.get_values());
        if self.queue.len() <= values.len() {
            self.queue = vec![0; values.len() + 1];
        }
        self.visited.clear();
        self.visited.resize(values.len(), false);
        let (queue, visited) = (&mut self.queue[..], &mut self.visited[..]);
        let limits = Direction::ALL.map(|direction| if excluded.contains(&direction) { 0 } else { side });
        let goal = values.len() - 1;

        (queue[0], visited[0]) = (pack_entry(0, 0, 0), true);
        let (mut head, mut tail) = (0, 1);
        while head < tail && !visited[goal] {
            let Cell { row, col } = unpack_cell(queue[head]);
            let current = row * side + col;
            let jump = values[current] as usize;
            // These conditions are unpredictable on random mazes, so the code is branchless: an out-of-bounds
            // jump targets the current cell, which is already visited, and its queue entry is overwritten.
            let mut visit_cell = |is_in_bounds: bool, row: usize, col: usize| {
                let target = row.wrapping_mul(side).wrapping_add(col);
                let target = std::hint::select_unpredictable(is_in_bounds, target, current);
                queue[tail] = pack_entry(head, row, col);
                tail += usize::from(!std::mem::replace(&mut visited[target], true));
            };
            let (up, left) = (row.wrapping_sub(jump), col.wrapping_sub(jump));
            visit_cell(up < limits[0], up, col);
            visit_cell(row + jump < limits[1], row + jump, col);
            visit_cell(left < limits[2], row, left);
            visit_cell(col + jump < limits[3], row, col + jump);
            head += 1;
        }
        self.queued_count = tail;
        self.goal_index =
            (tail.saturating_sub(4)..tail).find(|&index| unpack_cell(queue[index]) == maze.get_goal());
        self.goal_index.is_some()
    }

    /// The visited cells by increasing depth: every reachable cell, if the goal is unreachable.
    pub fn get_reached(&self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator {
        self.queue[..self.queued_count].iter().map(|&entry| unpack_cell(entry))
    }

    /// The cells of a shortest path, from the goal back to the start; empty if there is no path.
    pub fn iter_path_backwards(&self) -> impl Iterator<Item = Cell> {
        let get_parent = |&index: &usize| (index != 0).then(|| (self.queue[index] >> 32) as usize);
        std::iter::successors(self.goal_index, get_parent).map(|index| unpack_cell(self.queue[index]))
    }

    /// The moves of that path, from the start.
    pub fn get_moves(&self) -> Vec<Direction> {
        let cells: Vec<Cell> = self.iter_path_backwards().collect();
        cells.windows(2).rev().map(|pair| pair[1].direction_to(pair[0])).collect()
    }
}

impl Maze {
    /// A shortest move sequence from start to goal: empty for n = 1, and `None` if there is no path.
    ///
    /// ```
    /// use solver::maze::{Maze, format_moves};
    /// let maze = Maze::new(3, vec![2, 0, 2, 0, 0, 0, 0, 0, 0])?;
    /// assert_eq!(format_moves(&maze.find_shortest_path().unwrap()), "RD");
    /// # Ok::<(), solver::maze::MazeError>(())
    /// ```
    pub fn find_shortest_path(&self) -> Option<Vec<Direction>> {
        let mut search = MazeSearch::default();
        search.run_search(self).then(|| search.get_moves())
    }
}
