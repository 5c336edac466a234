//! The `TypedCase` implementation of a case on a map.

use super::case::MIN_TIME_LIMIT;
use super::check_routing::select_check_for_case;
use super::checks::{CheckedProperty, Task};
use super::families::generate_map_input;
use super::map_case::{MapCase, SolvedQuery};
use super::map_protocol::{self, Reply, convert_route_to_json};
use super::{drawing, map_judge, view};
use crate::assignment::judge::JudgeResult;
use crate::assignment::typed_case::TypedCase;
use crate::assignment::view::GridView;
use crate::protocol::{Reader, Writer};
use generators::Seed;
use generators::house::{Goal, HealthClass, MapInput, count_min_larac_iterations};
use serde_json::{Value, json};
use solver::graph::Traversal;
use solver::map::{Cost, Tile};
use std::time::Duration;

/// The time limit is calibrated at this size.
const MAX_GENERATED_WALKABLE_TILES: f64 = 90.0;
/// Longer routes are truncated in `results.json`.
const MAX_STORED_TILES: usize = 5000;

impl TypedCase for MapCase {
    const KIND_NAME: &'static str = "map";

    fn get_check_name(&self) -> &str {
        self.check.name
    }

    fn encode_request(&self, request: &mut Writer) {
        map_protocol::encode_request(self, request);
    }

    fn judge_answer(&self, answer: &mut Reader) -> JudgeResult {
        map_judge::judge_answer(self, answer)
    }

    /// Linear scans are allowed, so the limit is quadratic in the tile count and grows with the leg count.
    fn get_time_limit(&self) -> Duration {
        let walkable_count =
            self.input.map.get_tiles().iter().filter(|&&tile| tile != Tile::Mountain).count() as f64;
        let leg_count: usize = self.queries.iter().map(|solved| solved.stops.len() - 1).sum();
        let (min_limit, seconds_at_max_size) = match self.spec.task {
            Task::Safest => (2 * MIN_TIME_LIMIT, 4.5 * (leg_count as f64 / 4.0).max(1.0)),
            _ => (MIN_TIME_LIMIT, (1.0 + 0.75 * leg_count as f64).min(4.75)),
        };
        min_limit
            + Duration::from_secs_f64(
                (seconds_at_max_size * (walkable_count / MAX_GENERATED_WALKABLE_TILES).powi(2)).min(60.0),
            )
    }

    fn get_timeout_hint(&self) -> Option<String> {
        let may_round = self.input.map.get_ride().is_some()
            || self.iter_health_kinds().any(|kind| kind == HealthClass::InexactMultiplier);
        (may_round && self.spec.task == Task::Safest).then(|| "weights that are equal on paper may differ as doubles here, so compare them with a tolerance, not with ==".into())
    }

    fn get_size(&self) -> usize {
        self.input.map.get_tiles().len()
    }

    fn format_dimensions(&self) -> String {
        format!("{} × {}", self.input.map.row_count(), self.input.map.column_count())
    }

    fn render_text(&self) -> String {
        drawing::render_case(self)
    }

    fn to_dat(&self) -> String {
        self.check.format_case_file(&self.input)
    }

    fn create_control_case(&self) -> Option<Self> {
        if self.spec.property == CheckedProperty::Graphs
            || self.queries.iter().any(|solved| solved.reference.is_some())
        {
            return None;
        }
        let input =
            if self.queries[0].hull.is_some() { self.input.clone() } else { self.input.without_mountains() };
        let ample_health =
            input.compute_hull().map(|hull| Cost(hull.get_vertices()[0].resource).to_f64() as u32 * 2 + 50);
        let mut control_case =
            Self::new(self.check, MapInput { health: input.health.and(ample_health), ..input })?;
        control_case.check = select_check_for_case(&control_case)?;
        Some(control_case)
    }

    fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        let candidates = self
            .input
            .generate_shrink_candidates()
            .chain(generate_small_inputs(self))
            .filter_map(|input| Self::new(self.check, input));
        candidates.filter(|candidate| {
            select_check_for_case(candidate).is_some_and(|check| check.name == self.check.name)
        })
    }

    fn evaluate_properties(&self) -> Vec<(bool, &'static str)> {
        let (map, solved) = (&self.input.map, &self.queries[0]);
        let reached = self.get_graph().traverse(Traversal::BreadthFirst, map.to_vertex(map.get_start()));
        let edge_count: usize = reached.iter().map(|&vertex| self.get_graph().edges_from(vertex).len()).sum();
        let mountain_count = map.get_tiles().iter().filter(|&&tile| tile == Tile::Mountain).count();
        let mut properties = vec![
            (mountain_count > 0, "has a mountain"),
            (reached.len() + mountain_count < self.get_size(), "has walkable tiles that cannot be reached"),
            (edge_count / 2 >= reached.len(), "has a ring of walkable tiles"),
            (map.row_count().min(map.column_count()) == 1, "is one row or one column"),
            (map.get_ride().is_some_and(|[a, b]| a.distance_to(b) == 1), "has two metros side by side"),
        ];
        if matches!(self.spec.task, Task::Traverse(_)) || self.spec.property == CheckedProperty::Graphs {
            return properties;
        }
        let route = solved.reference.as_deref().unwrap_or_default();
        let uses_metro = route.windows(2).any(|step| map.get_ride_target(step[0]) == Some(step[1]));
        let depths = self.get_graph().compute_distances(map.to_vertex(map.get_start()), |_| 1);
        let iteration_count = solved
            .hull
            .as_ref()
            .filter(|_| map.get_ride().is_none())
            .map_or(0, |hull| count_min_larac_iterations(&self.input, hull, 3));
        properties.extend([
            (solved.stops.len() > 2, "has waypoints"),
            (solved.stops.len() > 3, "has two waypoints or more"),
            (solved.query.goal == Goal::Via(Vec::new()), "has an empty list of waypoints"),
            (self.queries.len() > 1 || solved.stops.len() > 2, "takes more than one search"),
            (
                depths.iter().max() > Some(&depths[map.to_vertex(map.get_destination())]),
                "has tiles that are more steps away than the destination",
            ),
            (
                (1..route.len()).any(|index| route[..index].contains(&route[index])),
                "has a reference route that crosses itself",
            ),
            (route.windows(2).any(|step| step[1] < step[0]), "has a reference route that goes up or left"),
            (uses_metro, "has a reference route that rides the metro"),
            (!uses_metro && map.get_ride().is_some(), "has metros that the reference route does not ride"),
            (self.iter_health_kinds().any(|kind| kind == HealthClass::TooLow), "has no safe route"),
            (
                self.iter_health_kinds().any(|kind| kind == HealthClass::Binding),
                "has a safe route, but no safe shortest one",
            ),
            (iteration_count >= 1, "has a safe route that is shorter than the least harmful one"),
            (iteration_count >= 2, "needs at least two rounds of LARAC"),
        ]);
        properties
    }

    fn decode_answer(&self, answer: &mut Reader) -> Value {
        let to_json = |solved: &SolvedQuery| {
            let reply = Reply::from_frame(answer, self, solved).ok()?;
            Some(
                json!({ "path": reply.route.map(|route| convert_route_to_json(&route[..route.len().min(MAX_STORED_TILES)])), "costs": reply.costs }),
            )
        };
        let queries = self.queries.iter().filter(|_| self.spec.property != CheckedProperty::Graphs);
        queries.map(to_json).collect::<Option<Vec<_>>>().filter(|replies| !replies.is_empty()).into()
    }

    fn get_expected_answer(&self) -> Value {
        let to_json = |solved: &SolvedQuery| {
            let route = solved.reference.as_deref();
            let cost = route
                .filter(|_| !matches!(self.spec.task, Task::Traverse(_)))
                .map(|route| self.input.map.compute_route_cost(route, self.get_metric()).to_f64());
            json!({ "cost": cost, "path": route.map(|route| convert_route_to_json(&route[..route.len().min(MAX_STORED_TILES)])) })
        };
        json!({ "queries": self.queries.iter().filter(|_| self.spec.property != CheckedProperty::Graphs).map(to_json).collect::<Value>() })
    }

    fn build_view(&self, answer: &Value) -> Option<GridView> {
        view::build_view(self, answer)
    }
}

/// Generates smaller inputs for the same check, since shrinking seldom preserves a rare failure.
fn generate_small_inputs(case: &MapCase) -> impl Iterator<Item = MapInput> {
    let sides = [3, 4].into_iter().filter(|side| side * side < case.get_size());
    let inputs = sides.flat_map(move |side| {
        (0..40).map(move |index| {
            generate_map_input(case.check, Seed(0), index, Some(side), case.input.map.get_cost_table())
        })
    });
    inputs.flatten().map(|(_, input)| input).filter(|input| input.map.get_tiles().len() < case.get_size())
}
