use std::collections::VecDeque;

const MOVES: [(char, i64, i64); 4] = [('U', -1, 0), ('D', 1, 0), ('L', 0, -1), ('R', 0, 1)];

pub fn solve_maze(maze: &[Vec<u32>]) -> String {
    let n = maze.len();
    let mut came_from = vec![vec![None; n]; n];
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((row, col)) = queue.pop_front() {
        let jump = i64::from(maze[row][col]);
        for (letter, dr, dc) in MOVES {
            let (r, c) = ((row as i64 + dr * jump) as usize, (col as i64 + dc * jump) as usize);
            if r < n && c < n && came_from[r][c].is_none() {
                came_from[r][c] = Some((row, col, letter));
                queue.push_back((r, c));
            }
        }
    }
    let (mut path, mut at) = (Vec::new(), (n - 1, n - 1));
    while at != (0, 0) {
        let (row, col, letter) = came_from[at.0][at.1].unwrap();
        path.push(letter);
        at = (row, col);
    }
    path.iter().rev().collect()
}
