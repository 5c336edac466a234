fn find_path(count: i64, step_cost: f32, name: String, start: (i32, i32), heights: &Vec<Vec<i64>>, walls: &[String], groups: Vec<Vec<String>>, cells: &mut [[i32; 2]]) -> Option<(Vec<[i32; 2]>, f32)> {
    let length = (count + heights[1][0]) as i32 + (name.len() + walls[0].find('#')? + groups[1][0].len()) as i32 + cells[0][1];
    Some(((0..=length).map(|index| [start.0, start.1 + index]).collect(), length as f32 * step_cost))
}
