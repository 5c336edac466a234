// `grid` holds rows of letters: p plain, d desert, m mountain (not walkable), f facility, M metro, r ruin.
// A cell is (row, col). A step goes to one of the four neighbours, and costs what the cell entered costs:
// `costs[row][col]` is its (distance, time, damage).
// Two metros, a Manhattan distance M apart, are joined by a ride of distance M / 0.2 and time M * 0.2,
// with the metro's usual damage. Between the two, the ride is the only step, even if they are neighbours.
// `stops` is the start, any waypoints in order, then the end. A route lists its cells, both ends included,
// and never has a cell twice in a row. Where there is no route, return None.

pub type Cell = (usize, usize);

/// Returns each walkable cell that can be reached from start, once, in breadth-first order, start first.
pub fn bfs(grid: &[Vec<char>], start: Cell) -> Vec<Cell> {
    // TODO level 1
    Vec::new()
}

/// Returns each walkable cell that can be reached from start, once, in depth-first order, start first.
pub fn dfs(grid: &[Vec<char>], start: Cell) -> Vec<Cell> {
    // TODO level 1
    Vec::new()
}

/// Returns a route of least distance through the stops, and its distance.
pub fn shortest_route(grid: &[Vec<char>], costs: &[Vec<[u32; 3]>], stops: &[Cell]) -> Option<(Vec<Cell>, f64)> {
    // TODO levels 4, 5 and 7
    None
}

/// Returns a route of least time through the stops, and its time.
pub fn fastest_route(grid: &[Vec<char>], costs: &[Vec<[u32; 3]>], stops: &[Cell]) -> Option<(Vec<Cell>, f64)> {
    // TODO levels 6 and 7
    None
}

/// Returns a route through the stops whose total damage health survives, with its distance and damage.
/// It must be at least as short as the handout's LARAC makes it.
pub fn safest_route(
    grid: &[Vec<char>],
    costs: &[Vec<[u32; 3]>],
    stops: &[Cell],
    health: u32,
) -> Option<(Vec<Cell>, f64, f64)> {
    // TODO level 8
    None
}
