//! The checks of each level: their points, case families and checked properties.

use crate::assignment::CheckSpec;
use generators::house::{GraphTarget, QueueScenario, QueueTarget};
use solver::graph::Traversal::{self, BreadthFirst, DepthFirst};
use solver::map::Metric::{self, Distance, Time};
use std::fmt::Display;
use std::time::Duration;

pub struct Check {
    pub name: &'static str,
    title: &'static str,
    points: f64,
    case_count: usize,
    pub kind: CheckKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CheckKind {
    TileCosts,
    TileType,
    FixMetro,
    FixOtherTile,
    Graph(GraphTarget),
    Queue(QueueTarget, QueueInvariant),
    Scenario(QueueScenario),
    QueueScaling,
    /// Cases are drawn from these families in round-robin order.
    Map(MapTaskSpec, &'static [&'static str]),
}

/// What is verified in addition to a queue's removal order.
#[derive(Clone, Copy, PartialEq)]
pub enum QueueInvariant {
    None,
    AbsentFields,
    InputList,
}

/// The task of a check on maps.
#[derive(Clone, Copy, PartialEq)]
pub struct MapTaskSpec {
    pub task: Task,
    /// Whether the default query passes a list of waypoints.
    pub has_waypoints: bool,
    pub property: CheckedProperty,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Traverse(Traversal),
    MinCost(Metric),
    Safest,
}

/// The discriminant is sent to drivers, so the variant order is part of the protocol.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckedProperty {
    Route,
    /// The cost that the student's code computes for its own valid route.
    Cost,
    /// The graphs that the constructor built.
    Graphs,
    WaypointList,
    /// The route must be the exact optimum.
    Optimum,
}

const fn define_check(
    name: &'static str,
    title: &'static str,
    points: f64,
    case_count: usize,
    kind: CheckKind,
) -> Check {
    Check { name, title, points, case_count, kind }
}

const fn without_waypoints(
    task: Task,
    property: CheckedProperty,
    families: &'static [&'static str],
) -> CheckKind {
    CheckKind::Map(MapTaskSpec { task, has_waypoints: false, property }, families)
}

const fn with_waypoints(
    task: Task,
    property: CheckedProperty,
    families: &'static [&'static str],
) -> CheckKind {
    CheckKind::Map(MapTaskSpec { task, has_waypoints: true, property }, families)
}

const SHORTEST: Task = Task::MinCost(Distance);
const FASTEST: Task = Task::MinCost(Time);
const MIXED: &[&str] = &["mixed"];
const FEASIBLE: &[&str] = &["binding-health", "ample-health"];

#[rustfmt::skip]
pub static CHECKS: &[Check] = {
    use {CheckedProperty::*, CheckKind::*, Task::*};
    &[
    define_check("l0-costs", "the cost table", 5.0, 6, TileCosts),
    define_check("l0-types", "each tile's type", 0.0, 6, TileType),
    define_check("l1-bfs", "BFS", 5.0, 200, without_waypoints(Traverse(BreadthFirst), Route, MIXED)),
    define_check("l1-dfs", "DFS", 5.0, 200, without_waypoints(Traverse(DepthFirst), Route, MIXED)),
    define_check("l1-bfs-again", "BFS again, from other tiles", 0.0, 3, without_waypoints(Traverse(BreadthFirst), Route, &["elsewhere"])),
    define_check("l1-dfs-again", "DFS again, from other tiles", 0.0, 3, without_waypoints(Traverse(DepthFirst), Route, &["elsewhere"])),
    define_check("l2-edges", "addEdge and getAllEdges", 3.5, 100, Graph(GraphTarget::Edges)),
    define_check("l2-neighbors", "getNeighbors", 5.0, 100, Graph(GraphTarget::Neighbors)),
    define_check("l2-path-cost", "computePathCost", 3.5, 100, Graph(GraphTarget::PathCost)),
    define_check("l2-precise-weights", "weights are not rounded", 1.0, 20, Graph(GraphTarget::PreciseWeights)),
    define_check("l2-edge-class", "Edge's constructor and getters", 2.0, 20, Graph(GraphTarget::EdgeClass)),
    define_check("l2-one-tile-path", "the cost of a one-tile path", 0.0, 5, Graph(GraphTarget::OneTilePath)),
    define_check("l2-map-neighbors", "tiles that have map neighbours", 0.0, 8, Graph(GraphTarget::MapNeighbors)),
    define_check("l2-two-graphs", "two graphs over the same tiles", 0.0, 8, Graph(GraphTarget::TwoGraphs)),
    define_check("l3-remove-min", "building, and removeMin", 4.0, 150, Queue(QueueTarget::Remove, QueueInvariant::None)),
    define_check("l3-lower-keys", "updateKeys lowers a key", 3.5, 175, Queue(QueueTarget::Lower, QueueInvariant::None)),
    define_check("l3-raise-keys", "updateKeys raises a key", 3.0, 150, Queue(QueueTarget::Raise, QueueInvariant::None)),
    define_check("l3-absent-tiles", "updateKeys of an absent tile", 3.0, 125, Queue(QueueTarget::Absent, QueueInvariant::None)),
    define_check("l3-close-keys", "keys that differ very little", 0.5, 20, Scenario(QueueScenario::CloseKeys)),
    define_check("l3-infinite-keys", "infinite keys", 0.5, 20, Scenario(QueueScenario::InfiniteKeys)),
    define_check("l3-two-queues", "two queues at once", 0.5, 12, Scenario(QueueScenario::TwoQueues)),
    define_check("l3-heap-scaling", "it scales like a heap", 0.0, 3, QueueScaling),
    define_check("l3-empty", "removeMin when empty", 0.0, 4, Queue(QueueTarget::Empty, QueueInvariant::None)),
    define_check("l3-absent-fields", "an absent tile's fields stay", 0.0, 6, Queue(QueueTarget::Absent, QueueInvariant::AbsentFields)),
    define_check("l3-input-list", "the input list stays", 0.0, 6, Queue(QueueTarget::Remove, QueueInvariant::InputList)),
    define_check("l4-graph", "the distance graph", 7.0, 80, without_waypoints(SHORTEST, Graphs, MIXED)),
    define_check("l4-routes", "shortest routes", 2.0, 600, without_waypoints(SHORTEST, Route, MIXED)),
    define_check("l4-long-routes", "the shortest route has many more steps", 6.5, 48, without_waypoints(SHORTEST, Route, &["long-shortest"])),
    define_check("l4-costly-start", "the shortest route starts with a costly step", 6.5, 48, without_waypoints(SHORTEST, Route, &["costly-shortest"])),
    define_check("l4-cost", "their cost", 3.0, 30, without_waypoints(SHORTEST, Cost, MIXED)),
    define_check("l4-unreachable", "an unreachable destination", 0.0, 4, without_waypoints(SHORTEST, Route, &["unreachable"])),
    define_check("l5-between", "from any tile to any tile", 1.0, 80, without_waypoints(SHORTEST, Route, &["between"])),
    define_check("l5-waypoints", "through waypoints", 1.5, 160, with_waypoints(SHORTEST, Route, &["waypoints"])),
    define_check("l5-long-routes", "long routes, to a tile and through a waypoint", 1.0, 12, without_waypoints(SHORTEST, Route, &["long-queries"])),
    define_check("l5-queries", "several queries of one object", 1.0, 80, without_waypoints(SHORTEST, Route, &["queries"])),
    define_check("l5-cost", "their cost", 0.5, 20, with_waypoints(SHORTEST, Cost, &["waypoints"])),
    define_check("l5-same-ends", "from a tile to itself", 0.0, 4, with_waypoints(SHORTEST, Route, &["same-ends"])),
    define_check("l5-other-start", "to the destination from another tile", 0.0, 4, without_waypoints(SHORTEST, Route, &["elsewhere"])),
    define_check("l5-waypoint-list", "the waypoint list stays", 0.0, 6, with_waypoints(SHORTEST, WaypointList, &["waypoints"])),
    define_check("l6-graph", "the time graph", 1.0, 40, without_waypoints(FASTEST, Graphs, MIXED)),
    define_check("l6-routes", "fastest routes", 0.75, 150, without_waypoints(FASTEST, Route, MIXED)),
    define_check("l6-long-routes", "the fastest route has many more steps", 1.25, 16, without_waypoints(FASTEST, Route, &["long-fastest", "costly-fastest"])),
    define_check("l6-waypoints", "fastest through waypoints", 1.0, 80, with_waypoints(FASTEST, Route, &["waypoints"])),
    define_check("l6-queries", "several queries of one object", 0.5, 40, without_waypoints(FASTEST, Route, &["queries"])),
    define_check("l6-cost", "their cost", 0.5, 20, without_waypoints(FASTEST, Cost, MIXED)),
    define_check("l7-fix-metro", "fixMetro", 1.0, 30, FixMetro),
    define_check("l7-graph-shortest", "rides in the distance graph", 0.5, 16, without_waypoints(SHORTEST, Graphs, &["fastest-metro"])),
    define_check("l7-graph-fastest", "rides in the time graph", 0.5, 16, without_waypoints(FASTEST, Graphs, &["fastest-metro"])),
    define_check("l7-shortest", "shortest routes with metros", 1.0, 60, without_waypoints(SHORTEST, Route, &["shortest-metro"])),
    define_check("l7-fastest", "fastest routes with metros", 1.0, 60, without_waypoints(FASTEST, Route, &["fastest-metro"])),
    define_check("l7-via-shortest", "shortest, with a metro as a waypoint", 0.25, 30, with_waypoints(SHORTEST, Route, &["metro-waypoint"])),
    define_check("l7-via-fastest", "fastest, with a metro as a waypoint", 0.25, 20, with_waypoints(FASTEST, Route, &["metro-waypoint"])),
    define_check("l7-cost-shortest", "the cost of the shortest", 0.25, 10, without_waypoints(SHORTEST, Cost, &["shortest-metro"])),
    define_check("l7-cost-fastest", "the cost of the fastest", 0.25, 10, without_waypoints(FASTEST, Cost, &["fastest-metro"])),
    define_check("l7-other-tile", "fixMetro of another kind of tile", 0.0, 4, FixOtherTile),
    define_check("l8-graphs", "the three graphs", 3.0, 20, with_waypoints(Safest, Graphs, &["ample-health"])),
    define_check("l8-ample-health", "a shortest route is safe", 2.0, 50, with_waypoints(Safest, Route, &["ample-health"])),
    define_check("l8-binding-health", "no shortest route is safe", 5.0, 120, with_waypoints(Safest, Route, &["binding-health"])),
    define_check("l8-many-rounds", "LARAC needs many rounds", 1.0, 6, with_waypoints(Safest, Route, &["many-rounds"])),
    define_check("l8-harmless-detour", "the harmless route is not the best", 1.0, 10, with_waypoints(Safest, Route, &["harmless-detour"])),
    define_check("l8-no-safe-route", "no route is safe", 2.0, 40, with_waypoints(Safest, Route, &["low-health"])),
    define_check("l8-cost", "their distance and damage", 1.0, 20, with_waypoints(Safest, Cost, FEASIBLE)),
    define_check("l8-other-start", "a start other than the constructor's", 0.0, 6, with_waypoints(Safest, Route, &["other-start"])),
    define_check("l8-queries", "one object is asked twice", 0.0, 6, with_waypoints(Safest, Route, &["asked-twice"])),
    define_check("l8-metros", "safest routes with metros", 0.0, 6, with_waypoints(Safest, Route, &["metro-health"])),
    define_check("l8-optimum", "the optimum, which LARAC may miss", 0.0, 12, with_waypoints(Safest, Optimum, &["any-multiplier"])),
    define_check("l8-exact-health", "damage equal to health", 0.0, 8, with_waypoints(Safest, Route, &["exact-health"])),
    define_check("l8-any-multiplier", "multipliers that a double rounds", 0.0, 12, with_waypoints(Safest, Route, &["any-multiplier"])),
    ]
};

/// Panics if `name` is not in `CHECKS`; use `find_check` for external input.
pub fn get_check(name: &str) -> &'static Check {
    find_check(name).expect("callers pass names from the list of checks")
}

pub fn find_check(name: &str) -> Option<&'static Check> {
    CHECKS.iter().find(|check| check.name == name)
}

impl Check {
    pub fn get_level(&self) -> usize {
        usize::from(self.name.as_bytes()[1] - b'0')
    }

    pub fn is_scored(&self) -> bool {
        self.points > 0.0
    }

    /// Returns the `.dat` file of this check's case whose input is `input`.
    pub fn format_case_file(&self, input: &impl Display) -> String {
        format!("check {}\n{input}", self.name)
    }

    pub fn to_spec(&self) -> CheckSpec {
        let is_route_check = matches!(
            self.kind,
            CheckKind::Map(
                MapTaskSpec {
                    property: CheckedProperty::Route | CheckedProperty::Cost | CheckedProperty::Optimum,
                    ..
                },
                _
            )
        );
        CheckSpec {
            name: self.name.into(),
            title: self.title.into(),
            group: format!("level {}", self.get_level()),
            points: self.points,
            case_count: self.case_count,
            quick_case_count: if self.is_scored() { (self.case_count / 20).max(6) } else { 0 },
            batch_index: 0,
            failure_time_budget: Duration::from_millis(if self.case_count >= 100 { 1000 } else { 500 })
                * if self.get_level() == 8 { 3 } else { 1 },
            is_java_only: !is_route_check,
            is_compilation_check: false,
        }
    }
}
