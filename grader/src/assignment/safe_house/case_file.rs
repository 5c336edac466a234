//! Turns the input of a `.dat` file into cases of the checks that apply to it.

use super::check_routing::select_check_for_case;
use super::checks::{self, Check, CheckKind, QueueInvariant};
use super::graph::GraphCase;
use super::map_case::MapCase;
use super::queue::QueueCase;
use super::queue_scaling::QueueScalingCase;
use super::tiles::TileClassCase;
use crate::assignment::SharedCase;
use crate::assignment::typed_case::TypedCase;
use generators::house::{
    GraphScript, GraphStep, GraphTarget, Input, MapInput, QueueScript, QueueTarget, TileCase,
};
use solver::map::{Tile, TileCostTable};

/// Creates a case of `check`, or of the check that `select_check_for_case` substitutes for it.
fn create_map_case(check: &'static Check, input: &MapInput) -> Option<MapCase> {
    let health = input.health.filter(|_| check.get_level() == 8);
    let case = MapCase::new(check, MapInput { health, ..input.clone() })?;
    match select_check_for_case(&case)? {
        selected if selected.name == check.name => Some(case),
        selected => MapCase::new(selected, case.input),
    }
}

/// Returns at most one case per check; none if `named_check` does not apply to `input`.
pub fn create_cases(
    input: Input,
    named_check: Option<&'static Check>,
    cost_table: TileCostTable,
) -> Vec<SharedCase> {
    let candidates: Vec<&'static Check> = match (named_check, &input) {
        (Some(check), _) => vec![check],
        (None, Input::MapInput(input)) => list_default_checks(input).map(checks::get_check).collect(),
        (None, _) => checks::CHECKS.iter().collect(),
    };
    let create_case = |check: &'static Check| match (&input, check.kind) {
        (Input::MapInput(input), _) => create_map_case(check, input).map(TypedCase::into_shared),
        (&Input::Tile(case), kind) => {
            matches_tile_case(case, kind).then(|| TileClassCase { check, case, cost_table }.into_shared())
        }
        (Input::Graph(script), CheckKind::Graph(focus)) => {
            matches_graph_script(script, focus, named_check.is_some())
                .then(|| GraphCase { check, script: script.clone() }.into_shared())
        }
        (Input::Queue(script), CheckKind::Queue(operation, invariant)) => {
            matches_queue_script(script, operation, invariant, named_check.is_some())
                .then(|| QueueCase { check, script: script.clone() }.into_shared())
        }
        (Input::Queue(script), CheckKind::Scenario(_)) => (named_check.is_some()
            && matches_queue_script(script, QueueTarget::Lower, QueueInvariant::None, true))
        .then(|| QueueCase { check, script: script.clone() }.into_shared()),
        (&Input::Scaling(probe), CheckKind::QueueScaling) => {
            Some(QueueScalingCase { check, probe }.into_shared())
        }
        _ => None,
    };
    let mut cases: Vec<SharedCase> = Vec::new();
    for case in candidates.into_iter().filter_map(create_case) {
        if cases.iter().all(|earlier| earlier.get_check_name() != case.get_check_name()) {
            cases.push(case);
        }
    }
    cases
}

/// The checks for a map without a `check` line: those of every level that applies to it.
fn list_default_checks(input: &MapInput) -> impl Iterator<Item = &'static str> {
    let (has_ride, has_queries) = (input.map.get_ride().is_some(), !input.queries.is_empty());
    let has_waypoints = !input.waypoints.is_empty() && !has_queries;
    let lists: [(bool, &[&str]); 7] = [
        (
            !has_ride && !has_queries,
            &["l4-routes", "l4-graph", "l4-cost", "l6-routes", "l6-graph", "l6-cost"],
        ),
        (!has_ride && has_waypoints, &["l5-waypoints", "l5-cost", "l6-waypoints"]),
        (!has_ride && has_queries, &["l5-queries", "l6-queries"]),
        (
            has_ride,
            &[
                "l7-shortest",
                "l7-fastest",
                "l7-graph-shortest",
                "l7-graph-fastest",
                "l7-cost-shortest",
                "l7-cost-fastest",
            ],
        ),
        (has_ride && has_waypoints, &["l7-via-shortest", "l7-via-fastest"]),
        (input.health.is_some(), &["l8-binding-health", "l8-graphs", "l8-cost"]),
        (!has_ride && !has_queries, &["l1-bfs", "l1-dfs"]),
    ];
    lists.into_iter().filter(|(applies, _)| *applies).flat_map(|(_, names)| names.iter().copied())
}

fn matches_tile_case(case: TileCase, kind: CheckKind) -> bool {
    match case {
        TileCase::New(_) => matches!(kind, CheckKind::TileCosts | CheckKind::TileType),
        TileCase::Fix { other: Tile::Metro, .. } => kind == CheckKind::FixMetro,
        TileCase::Fix { .. } => kind == CheckKind::FixOtherTile,
    }
}

fn matches_graph_script(script: &GraphScript, focus: GraphTarget, is_named: bool) -> bool {
    let matches_focus = |step: &GraphStep| match step {
        GraphStep::Edges => focus == GraphTarget::Edges,
        GraphStep::Neighbors(_) => focus == GraphTarget::Neighbors,
        GraphStep::Cost(_) => focus == GraphTarget::PathCost,
        GraphStep::NewEdge { .. } => focus == GraphTarget::EdgeClass,
        GraphStep::Add { .. } | GraphStep::Switch => false,
    };
    script
        .find_unscored_target()
        .map_or(is_named || script.steps.iter().any(matches_focus), |unscored| unscored == focus)
}

fn matches_queue_script(
    script: &QueueScript,
    operation: QueueTarget,
    invariant: QueueInvariant,
    is_named: bool,
) -> bool {
    let hardest_operation = script.iter_targets().flatten().max().unwrap_or(QueueTarget::Remove);
    if is_named {
        hardest_operation != QueueTarget::Empty || operation == hardest_operation
    } else {
        operation == hardest_operation && invariant == QueueInvariant::None
    }
}
