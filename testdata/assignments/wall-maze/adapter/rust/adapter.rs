pub fn find_path(rows: &[Vec<char>]) -> Option<Vec<(usize, usize)>> {
    let open_characters = std::fs::read_to_string("open.txt").expect("open.txt is a support file");
    maze::solve_maze(&grid::Grid { row: rows[0].iter().map(|&cell| open_characters.contains(cell)).collect() })
}
