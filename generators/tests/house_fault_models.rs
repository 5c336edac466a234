//! The searched families defeat wrong algorithms on every seed.
#![allow(clippy::unwrap_used)]

use generators::Seed;
use generators::house::{FAMILIES, MapInput};
use solver::map::{Map, Metric, Tile, TileCostTable};
use solver::space::{FaultModel, PassOrder, TieBreak, simulate_fault};
use solver::{Cell, Direction};

const SEED_COUNT: u64 = 16;
/// The case count and points of `l4-long-routes` and `l4-costly-start`.
const LEVEL_4_CHECKS: [(&str, usize, f64); 2] = [("long-shortest", 48, 6.5), ("costly-shortest", 48, 6.5)];
/// Half of the 15 points that level 4 has for routes.
const MIN_PENALTY: f64 = 7.5;

fn generate_cases(name: &str, seed: u64, count: usize, cost_table: TileCostTable) -> Vec<MapInput> {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    (0..count).map(|index| family.generate_case(Seed(seed), index, None, cost_table)).collect()
}

fn generate_level_4_cases(seed: u64) -> [Vec<MapInput>; 2] {
    LEVEL_4_CHECKS.map(|(name, count, _)| generate_cases(name, seed, count, TileCostTable::default()))
}

/// The points lost under proportional credit, where any failure costs a fifth of its check.
fn compute_penalty<T>(checks: &[Vec<T>; 2], is_defeated: impl Fn(&T) -> bool) -> f64 {
    let compute_check_penalty = |(cases, (_, count, points)): (&Vec<T>, (&str, usize, f64))| match cases
        .iter()
        .filter(|case| is_defeated(case))
        .count()
    {
        0 => 0.0,
        failure_count => points * (failure_count as f64 / count as f64).max(0.2),
    };
    checks.iter().zip(LEVEL_4_CHECKS).map(compute_check_penalty).sum()
}

#[test]
fn every_inexact_model_loses_half_of_the_route_points() {
    let passes = [1, 2, 5, 20].into_iter().flat_map(|pass_count| {
        PassOrder::ALL.map(|order| FaultModel::RelaxationPasses { order, pass_count })
    });
    let models: Vec<_> =
        passes.chain([FaultModel::DepthFirst, FaultModel::FewestMoves, FaultModel::Greedy]).collect();
    for seed in 0..SEED_COUNT {
        let graphs = generate_level_4_cases(seed).map(|cases| {
            cases.iter().map(|input| input.build_state_graph(Metric::Distance).unwrap()).collect()
        });
        for &model in &models {
            for tie_break in [TieBreak::Listed, TieBreak::Reversed] {
                let penalty =
                    compute_penalty(&graphs, |graph| simulate_fault(graph, model, tie_break).is_defeated);
                assert!(penalty >= MIN_PENALTY, "seed {seed}: {model:?} with {tie_break:?} loses {penalty}");
            }
        }
    }
}

fn iter_steps(map: &Map, cell: Cell, directions: [Direction; 4]) -> impl Iterator<Item = Cell> {
    directions
        .into_iter()
        .filter_map(move |direction| cell.with_offset(direction, 1, map.row_count(), map.column_count()))
        .filter(|&next| map.is_walkable(next))
}

/// Whether 20 passes of relaxation in DFS preorder, with neighbours in the order of `directions`, are wrong.
fn defeats_depth_first_passes(map: &Map, directions: [Direction; 4]) -> bool {
    let (mut stack, mut edges) = (vec![map.get_start()], Vec::new());
    let mut is_visited = vec![false; map.get_tiles().len()];
    while let Some(cell) = stack.pop() {
        if !std::mem::replace(&mut is_visited[map.to_vertex(cell)], true) {
            for next in iter_steps(map, cell, directions) {
                let cost = map.get_step_cost(cell, next, Metric::Distance).unwrap().0;
                edges.push((map.to_vertex(cell), map.to_vertex(next), cost));
                stack.push(next);
            }
        }
    }
    let mut distances = vec![u64::MAX / 2; map.get_tiles().len()];
    distances[map.to_vertex(map.get_start())] = 0;
    for &(from, to, cost) in edges.iter().cycle().take(20 * edges.len()) {
        distances[to] = distances[to].min(distances[from] + cost);
    }
    let route = map.find_min_cost_route(Metric::Distance, &[map.get_start(), map.get_destination()]).unwrap();
    distances[map.to_vertex(map.get_destination())] > map.compute_route_cost(&route, Metric::Distance).0
}

#[test]
fn depth_first_passes_lose_half_of_the_route_points_in_every_order_of_directions() {
    let orders = (0..256usize)
        .map(|code| [0, 2, 4, 6].map(|shift| Direction::ALL[code >> shift & 3]))
        .filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)));
    for seed in 0..SEED_COUNT / 2 {
        let checks = generate_level_4_cases(seed);
        for order in orders.clone() {
            let penalty = compute_penalty(&checks, |input| defeats_depth_first_passes(&input.map, order));
            assert!(penalty >= MIN_PENALTY, "seed {seed}: {order:?} loses {penalty}");
        }
    }
}

#[test]
fn first_cases_defeat_twenty_passes_by_time_and_under_custom_costs() {
    let custom_costs = TileCostTable::default().with_costs(Tile::Desert, [9, 1, 3]).unwrap();
    let model = FaultModel::RelaxationPasses { order: PassOrder::BreadthFirst, pass_count: 20 };
    for (name, metric, cost_table) in [
        ("long-shortest", Metric::Distance, TileCostTable::default()),
        ("long-shortest", Metric::Distance, custom_costs),
        ("long-fastest", Metric::Time, TileCostTable::default()),
    ] {
        for input in (0..SEED_COUNT).flat_map(|seed| generate_cases(name, seed, 6, cost_table)) {
            let graph = input.build_state_graph(metric).unwrap();
            assert!(simulate_fault(&graph, model, TieBreak::Listed).is_defeated, "{input}");
        }
    }
}
