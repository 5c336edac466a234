//! Maps whose optimal route depends on the ride cost. On a random map, a shortest route almost never rides.

use super::map_input::MapInput;
use super::terrain::{GenerationContext, WALKABLE_TILES};
use rand::RngExt;
use solver::Cell;
use solver::graph::Graph;
use solver::map::{Map, Metric, Tile};

const MAX_ATTEMPTS: usize = 400;

/// Every optimal route rides if the case index is even, and none does if it is odd. Selects the candidate
/// with the smallest cost difference, so that nearly any wrong ride cost changes the route.
pub fn generate_ride_decision(context: &mut GenerationContext, metric: Metric) -> MapInput {
    let must_ride = context.index.is_multiple_of(2);
    let candidate_count = if context.index % 8 == 6 { 1 } else { 4 };
    let maps = (0..MAX_ATTEMPTS).map(|_| {
        if must_ride && metric == Metric::Distance {
            generate_metros_across_wall(context)
        } else {
            generate_random_metros(context)
        }
    });
    let candidates = maps
        .filter_map(|map| Some((compute_ride_saving(&map, metric)?, map)))
        .filter(|&(saving, _)| saving != 0 && (saving > 0) == must_ride);
    let closest = candidates.take(candidate_count).min_by_key(|(saving, _)| saving.abs());
    MapInput::from_map(closest.map_or_else(|| generate_metros_across_wall(context), |(_, map)| map))
}

/// One metro is a waypoint: it is the only tile whose first discovered predecessor may not be optimal.
pub fn generate_metro_waypoint(context: &mut GenerationContext) -> MapInput {
    loop {
        let mut input = MapInput::from_map(generate_random_metros(context));
        input.waypoints.extend(input.map.get_ride().map(|metros| context.choose_item(&metros)));
        if input.map.find_min_cost_route(Metric::Distance, &input.list_stops()).is_some() {
            return input;
        }
    }
}

/// The minimum cost without a ride minus the minimum cost with one. `None` if no route rides.
fn compute_ride_saving(map: &Map, metric: Metric) -> Option<i64> {
    let [a, b] = map.get_ride()?;
    let (graph, is_metro) = (map.build_graph(metric), |vertex: usize| map.get_tiles()[vertex] == Tile::Metro);
    let walking_graph = Graph::new(
        graph.vertex_count(),
        graph.edges().filter(|(from, edge)| !(is_metro(*from) && is_metro(edge.get_target()))),
    );
    let get_walking_cost = |from, to| {
        walking_graph
            .find_min_weight_walk(&map.to_vertices(&[from, to]), |edge| edge.cost)
            .map(|walk| walk.cost as i64)
    };
    let get_riding_cost = |a, b| {
        Some(
            get_walking_cost(map.get_start(), a)?
                + map.get_step_cost(a, b, metric)?.0 as i64
                + get_walking_cost(b, map.get_destination())?,
        )
    };
    let riding_cost = get_riding_cost(a, b).into_iter().chain(get_riding_cost(b, a)).min()?;
    Some(
        get_walking_cost(map.get_start(), map.get_destination())
            .map_or(i64::MAX, |walking_cost| walking_cost - riding_cost),
    )
}

/// Places the metros at random; with probability 0.25 they are in the same row, normally adjacent.
fn generate_random_metros(context: &mut GenerationContext) -> Map {
    generate_with_metros(context, |context| {
        let (first, mut second) = (context.choose_cell(), context.choose_cell());
        if context.rng.random_bool(0.25) {
            second = Cell::new(first.row, (first.col + 1) % context.cols);
        }
        (
            context.generate_tiles(&[WALKABLE_TILES, &[Tile::Mountain]].concat()),
            [context.choose_cell(), context.choose_cell()],
            [first, second],
        )
    })
}

/// Places the metros on opposite sides of a wall, which has a gap in its last row or none.
fn generate_metros_across_wall(context: &mut GenerationContext) -> Map {
    generate_with_metros(context, |context| {
        let mut tiles = context.generate_tiles(WALKABLE_TILES);
        let (wall_col, cols) = (context.rng.random_range(1..context.cols - 1), context.cols);
        let length = context.rows - usize::from(context.rng.random_bool(0.9));
        (0..length).for_each(|row| tiles[row * context.cols + wall_col] = Tile::Mountain);
        let mut choose_cell_near_top = |cols: std::ops::Range<usize>| {
            Cell::new(context.rng.random_range(0..2), context.rng.random_range(cols))
        };
        let metros =
            [choose_cell_near_top(wall_col - 1..wall_col), choose_cell_near_top(wall_col + 1..wall_col + 2)];
        let [left, right] = [choose_cell_near_top(0..wall_col), choose_cell_near_top(wall_col + 1..cols)];
        (tiles, context.choose_item(&[[left, right], [right, left]]), metros)
    })
}

/// The tiles, the endpoints and the metros.
type MapParts = (Vec<Tile>, [Cell; 2], [Cell; 2]);

fn generate_with_metros(
    context: &mut GenerationContext,
    generate_parts: fn(&mut GenerationContext) -> MapParts,
) -> Map {
    loop {
        let map = context.generate_connected_map(|context| {
            let (mut tiles, endpoints, metros) = generate_parts(context);
            metros.iter().for_each(|metro| tiles[metro.row * context.cols + metro.col] = Tile::Metro);
            (tiles, endpoints)
        });
        if map.get_ride().is_some() {
            return map;
        }
    }
}
