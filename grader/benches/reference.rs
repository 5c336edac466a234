//! The reference solvers beside their baselines, and the time that a suite takes to make. `ci/bench` runs it.
//!
//! Each line is a name, our seconds, and the baseline's seconds if it has one here.

use generators::Seed;
use pathfinding::prelude::{bfs, dijkstra};
use solver::graph::Graph;
use solver::map::{Cost, Map, Metric, Tile, TileCostTable};
use solver::maze::Maze;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::black_box;
use std::time::Instant;

/// Seconds for each input, in the best of five passes, and the answers.
fn time<Input, Answer>(inputs: &[Input], solve: impl Fn(&Input) -> Answer) -> (f64, Vec<Answer>) {
    let pass = |_| {
        let started = Instant::now();
        let answers = inputs.iter().map(|input| solve(black_box(input))).collect();
        (started.elapsed().as_secs_f64() / inputs.len() as f64, answers)
    };
    (0..5).map(pass).min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are passes")
}

fn compare<Input>(
    name: &str,
    inputs: &[Input],
    ours: impl Fn(&Input) -> Option<u64>,
    theirs: impl Fn(&Input) -> Option<u64>,
) {
    let (ours, theirs) = (time(inputs, ours), time(inputs, theirs));
    assert_eq!(ours.1, theirs.1, "{name}: the answers differ");
    println!("{name}\t{}\t{}", ours.0, theirs.0);
}

fn library_bfs(maze: &Maze) -> Option<u64> {
    let side = maze.get_side() as u32;
    let jumps = |&(row, col): &(u32, u32)| {
        let jump = maze.get_values()[(row * side + col) as usize];
        let cells = [
            (row.wrapping_sub(jump), col),
            (row + jump, col),
            (row, col.wrapping_sub(jump)),
            (row, col + jump),
        ];
        cells.into_iter().filter(move |&(row, col)| row < side && col < side)
    };
    bfs(&(0, 0), jumps, |&at| at == (side - 1, side - 1)).map(|path| path.len() as u64 - 1)
}

fn library_dijkstra(map: &Map) -> Option<u64> {
    let (rows, cols, cost_table) = (map.row_count() as u32, map.column_count() as u32, map.get_cost_table());
    let steps = |&(row, col): &(u32, u32)| {
        let cells = [(row.wrapping_sub(1), col), (row + 1, col), (row, col.wrapping_sub(1)), (row, col + 1)];
        let tiles = cells
            .into_iter()
            .filter(|&(row, col)| row < rows && col < cols)
            .map(|at| (at, map.get_tiles()[(at.0 * cols + at.1) as usize]));
        tiles
            .filter(|&(_, tile)| tile != Tile::Mountain)
            .map(|(at, tile)| (at, u32::from(cost_table.get_cost(tile, Metric::Distance))))
    };
    let [start, end] =
        [map.get_start(), map.get_destination()].map(|cell| (cell.row as u32, cell.col as u32));
    dijkstra(&start, steps, |&at| at == end).map(|(_, cost)| Cost::from_integer(cost).0)
}

/// Label setting with dominance, and no bounds.
fn plain_labels(graph: &Graph, start: usize, end: usize, most: u64) -> Option<u64> {
    let mut least_damage = vec![u64::MAX; graph.vertex_count()];
    let mut queue = BinaryHeap::from([Reverse((0, 0, start))]);
    while let Some(Reverse((cost, damage, at))) = queue.pop() {
        if at == end {
            return Some(cost);
        }
        if damage < least_damage[at] {
            least_damage[at] = damage;
            let onward = graph.edges_from(at).iter().map(|edge| {
                (cost + u64::from(edge.cost), damage + u64::from(edge.resource), edge.get_target())
            });
            queue.extend(
                onward.filter(|&(_, damage, to)| damage <= most && damage < least_damage[to]).map(Reverse),
            );
        }
    }
    None
}

fn main() {
    let seed = Seed(std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or_else(rand::random));
    let maps = |side, count| -> Vec<Map> {
        let family = generators::house::FAMILIES
            .iter()
            .find(|family| family.name == "scattered")
            .expect("a known family");
        (0..count)
            .map(|index| family.generate_case(seed, index, Some(side), TileCostTable::default()).map)
            .collect()
    };
    let ends = |map: &Map| [map.get_start(), map.get_destination()];
    let distance = |map: &Map, route: Option<Vec<_>>| {
        route.map(|route| map.compute_route_cost(&route, Metric::Distance).0)
    };

    for family in
        generators::maze::FAMILIES.iter().filter(|family| ["starter", "small-values"].contains(&family.name))
    {
        for (side, count) in [(30, 1000), (300, 30), (2000, 3)] {
            let mazes: Vec<Maze> =
                (0..count).map(|index| family.generate_case(seed, index, Some(side))).collect();
            let ours = |maze: &Maze| maze.find_shortest_path().map(|moves| moves.len() as u64);
            compare(&format!("BFS, n = {side}, {} mazes", family.name), &mazes, ours, library_bfs);
        }
    }
    for (side, count) in [(32, 500), (256, 20), (1024, 3)] {
        let ours = |map: &Map| distance(map, map.find_min_cost_route(Metric::Distance, &ends(map)));
        compare(&format!("Dijkstra, {side} × {side}"), &maps(side, count), ours, library_dijkstra);
    }

    // The health lies halfway between the damage of the shortest route and the least that there is.
    let with_health = |map: Map| {
        let hull = map.build_graph(Metric::Distance).compute_hull(&map.to_vertices(&ends(&map)))?;
        Some((map, (hull.get_vertices().first()?.resource + hull.get_vertices().last()?.resource) / 2 + 1))
    };
    let trips: Vec<(Map, u64)> = maps(64, 40).into_iter().filter_map(with_health).collect();
    let ours =
        |(map, health): &(Map, u64)| distance(map, map.find_safest_route(&ends(map), Cost(*health)).ok()?);
    let theirs = |(map, health): &(Map, u64)| {
        plain_labels(
            &map.build_graph(Metric::Distance),
            map.to_vertex(map.get_start()),
            map.to_vertex(map.get_destination()),
            health - 1,
        )
    };
    compare("exact safest route, 64 × 64", &trips, ours, theirs);

    for assignment in ["number-maze", "safe-house"] {
        let seeds = [0, 1, 2].map(|step| seed.0.wrapping_add(step));
        let (seconds, counts) =
            time(&seeds, |&seed| grader::make_suite(assignment, seed).expect("a known assignment"));
        println!("making the {assignment} suite ({} cases)\t{seconds}", counts[0]);
    }
}
