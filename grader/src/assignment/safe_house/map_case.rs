//! Levels 1 and 4 to 8: the input and reference answers of a case on a map.

use super::checks::{Check, CheckKind, CheckedProperty, MapTaskSpec, Task};
use generators::house::{Goal, HealthClass, MapInput, Query};
use solver::Cell;
use solver::graph::{Graph, Hull};
use solver::map::{Cost, Metric, Route};
use std::sync::OnceLock;

/// For a map without a `health` line.
const DEFAULT_HEALTH: u32 = 100;

pub struct MapCase {
    pub check: &'static Check,
    pub spec: MapTaskSpec,
    pub input: MapInput,
    pub queries: Vec<SolvedQuery>,
    graph: OnceLock<Graph>,
}

/// A query with its reference answer.
pub struct SolvedQuery {
    pub query: Query,
    pub stops: Vec<Cell>,
    /// A correct answer. For a safest route, its distance is the upper bound of accepted answers.
    pub reference: Option<Route>,
    /// Computed for safest routes only.
    pub hull: Option<Hull>,
    /// The minimum distance of a route whose damage is at most the health.
    pub optimum: OnceLock<Option<Cost>>,
}

impl MapCase {
    /// Returns `None` if `check` is not a map check.
    pub fn new(check: &'static Check, mut input: MapInput) -> Option<Self> {
        let CheckKind::Map(spec, _) = check.kind else { return None };
        if !spec.has_waypoints || spec.property == CheckedProperty::Graphs {
            input.waypoints.clear();
        }
        if spec.task == Task::Safest {
            input.health.get_or_insert(DEFAULT_HEALTH);
        }
        let default_query = if spec.has_waypoints {
            input.build_main_query()
        } else {
            Query { from: input.map.get_start(), goal: Goal::Destination }
        };
        let queries = if input.queries.is_empty() { vec![default_query] } else { input.queries.clone() };
        let mut case = Self { check, spec, input, queries: Vec::new(), graph: OnceLock::new() };
        case.queries = queries.into_iter().map(|query| case.solve_query(query)).collect();
        Some(case)
    }

    fn solve_query(&self, query: Query) -> SolvedQuery {
        let map = &self.input.map;
        let mut stops = query.list_stops(map);
        let hull = (self.spec.task == Task::Safest)
            .then(|| self.get_graph().compute_hull(&map.to_vertices(&stops)))
            .flatten();
        let find_bound =
            || hull.as_ref()?.find_bounding_walk(self.get_health().0).map(|walk| map.to_route(walk));
        let reference = match self.spec.task {
            Task::Traverse(traversal) => {
                stops.truncate(1);
                Some(
                    self.get_graph()
                        .traverse(traversal, map.to_vertex(query.from))
                        .into_iter()
                        .map(|vertex| map.to_cell(vertex))
                        .collect(),
                )
            }
            Task::MinCost(metric) => map.find_min_cost_route(metric, &stops),
            Task::Safest if self.spec.property == CheckedProperty::Optimum => {
                map.find_safest_route(&stops, self.get_health()).unwrap_or_else(|_| find_bound())
            }
            Task::Safest => find_bound(),
        };
        SolvedQuery { query, stops, reference, hull, optimum: OnceLock::new() }
    }

    /// The metric that its routes minimize.
    pub fn get_metric(&self) -> Metric {
        if let Task::MinCost(metric) = self.spec.task { metric } else { Metric::Distance }
    }

    pub fn get_graph(&self) -> &Graph {
        self.graph.get_or_init(|| self.input.map.build_graph(self.get_metric()))
    }

    pub fn get_health(&self) -> Cost {
        Cost::from_integer(self.input.health.unwrap_or(DEFAULT_HEALTH))
    }

    /// The health kind of each safest-route query.
    pub fn iter_health_kinds(&self) -> impl Iterator<Item = HealthClass> {
        self.queries
            .iter()
            .filter_map(|solved| Some(HealthClass::classify(self.input.health?, solved.hull.as_ref()?)))
    }
}
