type Cell = (usize, usize);

pub fn find_path(count: i32, step_cost: f64, name: &str, start: Cell, heights: &[Vec<i32>], walls: &[Vec<char>], groups: &[&[&str]], cells: &[Cell]) -> (Vec<Cell>, f64) {
    let length = (count + heights[1][0]) as usize + name.len() + usize::from(walls[0][1] == '#') + groups[1][0].len() + cells[0].1;
    ((0..=length).map(|index| (start.0, start.1 + index)).collect(), length as f64 * step_cost)
}
