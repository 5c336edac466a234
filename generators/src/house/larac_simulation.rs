//! Simulates LARAC on a convex hull, to measure how many iterations a case requires.

use super::map_input::MapInput;
use solver::graph::{Edge, Graph, Hull};
use solver::map::{Cost, Metric};

/// A route's distance and damage, in integer units.
#[derive(Clone, Copy)]
struct Point {
    distance: i64,
    damage: i64,
}

/// The number of LARAC iterations needed to reach an accepted route under the most favourable tie-breaking,
/// capped at `max_iterations`. `input` must have no metros.
pub fn count_min_larac_iterations(input: &MapInput, hull: &Hull, max_iterations: usize) -> usize {
    let to_units = |fifths: u64| (fifths / Cost::from_integer(1).0) as i64;
    let corners: Vec<Point> = hull
        .get_vertices()
        .iter()
        .map(|walk| Point { distance: to_units(walk.cost), damage: to_units(walk.resource) })
        .collect();
    let health = input.health.unwrap_or(0);
    let max_distance =
        hull.find_bounding_walk(Cost::from_integer(health).0).map_or(i64::MAX, |bound| to_units(bound.cost));
    let simulation = LaracSimulation { corners: &corners, health: health.into(), max_distance };
    let (shortest, safest) = (corners[0], corners[corners.len() - 1]);
    let count_without_ties = simulation.count_iterations(shortest, safest, max_iterations);
    if count_without_ties < 2 {
        return count_without_ties;
    }
    let (max_tied_damage, max_tied_distance) = compute_tie_limits(
        &input.map.build_graph(Metric::Distance),
        &input.map.to_vertices(&input.list_stops()),
    );
    let starts = (shortest.damage..=to_units(max_tied_damage)).flat_map(|damage| {
        (safest.distance..=to_units(max_tied_distance)).map(move |distance| (damage, distance))
    });
    starts.fold(count_without_ties, |min_count, (damage, distance)| {
        simulation.count_iterations(Point { damage, ..shortest }, Point { distance, ..safest }, min_count)
    })
}

/// The maximum damage of a shortest route, and an upper bound on the distance of a minimum-damage route.
fn compute_tie_limits(graph: &Graph, stops: &[usize]) -> (u64, u64) {
    let max_damage_walk =
        graph.find_min_weight_walk(stops, |edge| (i64::from(edge.cost) << 32) - i64::from(edge.resource));
    let (reversed, get_damage) = (graph.to_reversed(), |edge: &Edge| u64::from(edge.resource));
    let bound_leg_distance = |leg: &[usize]| -> u64 {
        let (from_source, to_target) =
            (graph.compute_distances(leg[0], get_damage), reversed.compute_distances(leg[1], get_damage));
        let is_on_min_damage_path = |&tile: &usize| {
            tile != leg[0]
                && from_source[tile]
                    .zip(to_target[tile])
                    .map(|(from_source, to_target)| from_source + to_target)
                    == from_source[leg[1]]
        };
        (0..graph.vertex_count())
            .filter(is_on_min_damage_path)
            .filter_map(|tile| reversed.edges_from(tile).first())
            .map(|edge| u64::from(edge.cost))
            .sum()
    };
    (max_damage_walk.map_or(0, |walk| walk.resource), stops.windows(2).map(bound_leg_distance).sum())
}

/// LARAC, simulated on the hull's corners without the graph.
struct LaracSimulation<'a> {
    corners: &'a [Point],
    health: i64,
    /// The maximum accepted distance.
    max_distance: i64,
}

impl LaracSimulation<'_> {
    fn count_iterations(&self, infeasible: Point, feasible: Point, max_iterations: usize) -> usize {
        if max_iterations == 0 || feasible.distance <= self.max_distance {
            return 0;
        }
        let get_weight = |point: &&Point| {
            point.distance * (infeasible.damage - feasible.damage)
                + point.damage * (feasible.distance - infeasible.distance)
        };
        let (Some(first), Some(last)) =
            (self.corners.iter().min_by_key(get_weight), self.corners.iter().rev().min_by_key(get_weight))
        else {
            return 0;
        };
        // When an entire hull segment ties, any integer point on it may be a route.
        let (distance_delta, damage_delta) =
            (last.distance - first.distance, (first.damage - last.damage).max(1));
        let damage_offsets =
            (0..=first.damage - last.damage).filter(|offset| offset * distance_delta % damage_delta == 0);
        let count_remaining = |offset: i64| match (Point {
            distance: first.distance + offset * distance_delta / damage_delta,
            damage: first.damage - offset,
        }) {
            point if point.damage <= self.health => {
                self.count_iterations(infeasible, point, max_iterations - 1)
            }
            point => self.count_iterations(point, feasible, max_iterations - 1),
        };
        1 + damage_offsets.map(count_remaining).min().unwrap_or(0)
    }
}
