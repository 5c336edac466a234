//! The families of cases on maps.

use super::health::{self, HealthClass};
use super::long_routes::{self, Layout, MAX_GRID_SIDE, generate_long_route};
use super::many_rounds;
use super::map_input::{Goal, MapInput, Query};
use super::metros;
use super::shuffle::ShuffleSeed;
use super::terrain::{self, GenerationContext};
use crate::seed::Seed;
use rand::RngExt;
use rand::seq::SliceRandom;
use solver::Cell;
use solver::map::{MAX_SIDE, Map, Metric, Tile, TileCostTable};
use std::ops::RangeInclusive;

/// Most maps are small, since the assignment allows slow code. With one extra column, none exceeds 90 tiles.
const DEFAULT_SIDES: [usize; 14] = [2, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 8, 9];

/// A generator of map inputs that targets one class of bug.
pub struct MapFamily {
    /// The value of `grader generate --family`. It is also an input to the seed hash.
    pub name: &'static str,
    /// The side lengths that can be requested.
    pub allowed_sizes: RangeInclusive<usize>,
    generate: fn(&mut GenerationContext) -> MapInput,
}

const fn define_family(
    name: &'static str,
    allowed_sizes: RangeInclusive<usize>,
    generate: fn(&mut GenerationContext) -> MapInput,
) -> MapFamily {
    MapFamily { name, allowed_sizes, generate }
}

/// Every family of maps.
pub static FAMILIES: [MapFamily; 32] = [
    define_family("mixed", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_mixed(context))),
    define_family("terrain", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_patches(context))),
    define_family("scattered", 2..=MAX_SIDE, |context| {
        MapInput::from_map(terrain::generate_scattered(context))
    }),
    define_family("detours", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_detours(context))),
    define_family("walls", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_walls(context))),
    define_family("ties", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_ties(context))),
    define_family("one-row", 2..=MAX_SIDE, |context| MapInput::from_map(terrain::generate_one_row(context))),
    define_family("mid-map", 2..=MAX_SIDE, |context| {
        MapInput::from_map(terrain::generate_central_destination(context))
    }),
    define_family("unreachable", 3..=MAX_SIDE, generate_unreachable),
    define_family("between", 2..=256, |context| {
        generate_with_queries(context, |_, start, cells| {
            vec![create_tile_query(cells[0], *cells.get(2).unwrap_or(&start))]
        })
    }),
    define_family("same-ends", 2..=256, |context| {
        generate_with_queries(context, |_, _, cells| vec![create_tile_query(cells[0], cells[0])])
    }),
    define_family("waypoints", 2..=256, generate_waypoints),
    define_family("queries", 3..=256, |context| generate_with_queries(context, generate_query_sequence)),
    define_family("elsewhere", 3..=256, |context| {
        let build_queries = |_: &mut GenerationContext, start, cells: &[Cell]| {
            let goals = [
                (start, Goal::Destination),
                (cells[0], Goal::Destination),
                (cells[1], Goal::Via(vec![cells[0]])),
            ];
            goals.map(|(from, goal)| Query { from, goal }).into()
        };
        generate_with_queries(context, build_queries)
    }),
    define_family("metro-waypoint", 4..=9, metros::generate_metro_waypoint),
    define_family("shortest-metro", 4..=9, |context| {
        metros::generate_ride_decision(context, Metric::Distance)
    }),
    define_family("fastest-metro", 4..=9, |context| metros::generate_ride_decision(context, Metric::Time)),
    define_family("ample-health", 3..=64, |context| {
        health::generate_with_health_kind(context, HealthClass::Ample)
    }),
    define_family("binding-health", 3..=16, health::generate_binding),
    define_family("low-health", 3..=64, |context| {
        health::generate_with_health_kind(context, HealthClass::TooLow)
    }),
    define_family("exact-health", 3..=64, |context| {
        health::generate_with_health_kind(context, HealthClass::OnHullVertex)
    }),
    define_family("any-multiplier", 4..=64, |context| {
        health::generate_with_health_kind(context, HealthClass::InexactMultiplier)
    }),
    define_family("asked-twice", 3..=16, |context| {
        let input = health::generate_with_health_kind(context, HealthClass::Binding);
        MapInput { queries: vec![input.build_main_query(); 2], waypoints: Vec::new(), ..input }
    }),
    define_family("harmless-detour", 4..=16, health::generate_zero_damage_detour),
    define_family("other-start", 3..=64, health::generate_other_start),
    define_family("metro-health", 4..=9, |context| {
        let input = metros::generate_ride_decision(context, Metric::Distance);
        health::assign_scorable_health(input, context)
    }),
    define_family("long-shortest", 4..=MAX_GRID_SIDE, |context| {
        generate_long_route(context, Metric::Distance, Layout::Longest)
    }),
    define_family("costly-shortest", 4..=MAX_GRID_SIDE, |context| {
        generate_long_route(context, Metric::Distance, Layout::CostlyStart)
    }),
    define_family("long-fastest", 4..=MAX_GRID_SIDE, |context| {
        generate_long_route(context, Metric::Time, Layout::Longest)
    }),
    define_family("costly-fastest", 4..=MAX_GRID_SIDE, |context| {
        generate_long_route(context, Metric::Time, Layout::CostlyStart)
    }),
    define_family("long-queries", 4..=MAX_GRID_SIDE, long_routes::generate_long_queries),
    define_family("many-rounds", 3..=16, many_rounds::generate_many_rounds),
];

impl MapFamily {
    /// Generates the case at `index`. A `size` outside [`allowed_sizes`](Self::allowed_sizes) is clamped.
    pub fn generate_case(
        &self,
        seed: Seed,
        index: usize,
        size: Option<usize>,
        cost_table: TileCostTable,
    ) -> MapInput {
        let mut rng = seed.create_rng(self.name, index);
        let side = size.unwrap_or(DEFAULT_SIDES[index % DEFAULT_SIDES.len()]);
        let side = side.clamp(*self.allowed_sizes.start(), *self.allowed_sizes.end());
        let long_side = side + usize::from(size.is_none() && rng.random_bool(0.6));
        let (rows, cols) = if rng.random_bool(0.5) { (side, long_side) } else { (long_side, side) };
        let (order, ids) = (ShuffleSeed(rng.random()), ShuffleSeed(rng.random()));
        MapInput {
            order,
            ids,
            ..(self.generate)(&mut GenerationContext {
                rng,
                rows,
                cols,
                is_size_flexible: size.is_none(),
                index,
                order,
                cost_table,
            })
        }
    }
}

/// Every eighth case has no waypoints. At odd indices, retries until the route visits some stop twice.
fn generate_waypoints(context: &mut GenerationContext) -> MapInput {
    let mut input = MapInput::from_map(terrain::generate_mixed(context));
    for _ in 0..20 {
        input.waypoints = terrain::list_shuffled_inner_cells(&input.map, context);
        input.waypoints.truncate([1, 2, 3, 2, 1, 4, 2, 0, 1, 2, 3, 2, 1, 9, 2, 0][context.index % 16]);
        let (stops, route) = (
            input.list_stops(),
            input.map.find_min_cost_route(Metric::Distance, &input.list_stops()).unwrap_or_default(),
        );
        if context.index.is_multiple_of(2)
            || stops[1..].iter().any(|stop| route.iter().filter(|&cell| cell == stop).count() > 1)
        {
            break;
        }
    }
    input
}

fn create_tile_query(from: Cell, to: Cell) -> Query {
    Query { from, goal: Goal::Tile(to) }
}

/// `build_queries` receives the start and at least two other cells, none of which is the destination.
fn generate_with_queries(
    context: &mut GenerationContext,
    build_queries: fn(&mut GenerationContext, Cell, &[Cell]) -> Vec<Query>,
) -> MapInput {
    let (rows, cols) = (context.rows, context.cols.max(3));
    loop {
        (context.rows, context.cols) = (rows, cols);
        let map = terrain::generate_mixed(context);
        let cells = terrain::list_shuffled_inner_cells(&map, context);
        if cells.len() >= 2 {
            return MapInput {
                queries: build_queries(context, map.get_start(), &cells),
                ..MapInput::from_map(map)
            };
        }
    }
}

/// Queries that expose state left by an earlier query. The last is from the start to the destination.
fn generate_query_sequence(context: &mut GenerationContext, start: Cell, cells: &[Cell]) -> Vec<Query> {
    let default_query = Query { from: start, goal: Goal::Destination };
    let create_waypoint_query = |waypoints: &[Cell]| Query { from: start, goal: Goal::Via(waypoints.into()) };
    let mut queries = vec![
        default_query.clone(),
        create_waypoint_query(&cells[..2]),
        create_waypoint_query(&cells[1..2]),
        create_tile_query(start, cells[1]),
        create_tile_query(cells[1], cells[0]),
    ];
    queries.shuffle(&mut context.rng);
    queries.truncate(context.rng.random_range(0..=5));
    queries.extend([create_tile_query(cells[0], context.choose_item(&[start, cells[1]])), default_query]);
    queries
}

fn generate_unreachable(context: &mut GenerationContext) -> MapInput {
    let endpoints = context.choose_corners();
    let mut tiles = context.generate_tiles(terrain::WALKABLE_TILES);
    for (index, tile) in tiles.iter_mut().enumerate() {
        if Cell::new(index / context.cols, index % context.cols).distance_to(endpoints[1]) == 1 {
            *tile = Tile::Mountain;
        }
    }
    MapInput::from_map(
        Map::new(context.cols, tiles, endpoints, context.cost_table).expect("opposite corners are two tiles"),
    )
}
