// Follows the student's file. An error on a line marked `needs` is reported as that function's absence.
fn main() {
    pathgrader_glue::serve();
}

#[allow(unused_imports)]
mod pathgrader_glue {
    use ::pathgrader::safe_house::absent::*;

    pub fn serve() {
        use super::*;
        ::pathgrader::safe_house::serve(::pathgrader::safe_house::Student {
            bfs: |grid, start| bfs(grid, start), // needs pub fn bfs(grid: &[Vec<char>], start: Cell) -> Vec<Cell>
            dfs: |grid, start| dfs(grid, start), // needs pub fn dfs(grid: &[Vec<char>], start: Cell) -> Vec<Cell>
            shortest: |grid, costs, stops| shortest_route(grid, costs, stops), // needs pub fn shortest_route(grid: &[Vec<char>], costs: &[Vec<[u32; 3]>], stops: &[Cell]) -> Option<(Vec<Cell>, f64)>
            fastest: |grid, costs, stops| fastest_route(grid, costs, stops), // needs pub fn fastest_route(grid: &[Vec<char>], costs: &[Vec<[u32; 3]>], stops: &[Cell]) -> Option<(Vec<Cell>, f64)>
            safest: |grid, costs, stops, health| safest_route(grid, costs, stops, health), // needs pub fn safest_route(grid: &[Vec<char>], costs: &[Vec<[u32; 3]>], stops: &[Cell], health: u32) -> Option<(Vec<Cell>, f64, f64)>
        });
    }
}
