//! Selects the check that a case on a map counts towards. A case that a valid reading of the assignment could
//! fail always goes to an advisory check, even if a file names a scored one or shrinking produced it.

use super::checks::{self, Check, CheckedProperty, Task};
use super::map_case::{MapCase, SolvedQuery};
use generators::house::{Goal, HealthClass};
use solver::map::Metric;

/// Returns `case.check` if it applies to `case`, otherwise the check that does, or `None` if none does.
pub fn select_check_for_case(case: &MapCase) -> Option<&'static Check> {
    let MapCase { check, spec, input, queries, .. } = case;
    let has_ride = input.map.get_ride().is_some();
    let is_unreachable = queries.iter().any(|solved| solved.reference.is_none() && solved.hull.is_none());
    let repeats_a_stop = queries.iter().any(|solved| {
        (1..solved.stops.len()).any(|index| solved.stops[..index].contains(&solved.stops[index]))
    });
    let has_health = |kind| case.iter_health_kinds().any(|actual| actual == kind);
    // Only the tile-to-tile query is specified for an arbitrary start.
    let takes_any_start =
        |solved: &SolvedQuery| matches!((spec.task, &solved.query.goal), (Task::MinCost(_), Goal::Tile(_)));
    let starts_elsewhere =
        queries.iter().any(|solved| solved.query.from != input.map.get_start() && !takes_any_start(solved));
    let name = match spec.task {
        Task::Traverse(traversal) if queries.len() > 1 || starts_elsewhere => {
            ["l1-bfs-again", "l1-dfs-again"][traversal as usize]
        }
        Task::Traverse(traversal) => ["l1-bfs", "l1-dfs"][traversal as usize],
        Task::MinCost(Metric::Distance) if is_unreachable => "l4-unreachable",
        Task::MinCost(Metric::Distance) if repeats_a_stop => "l5-same-ends",
        Task::MinCost(Metric::Distance) if starts_elsewhere => "l5-other-start",
        _ if is_unreachable || repeats_a_stop => return None,
        Task::MinCost(_) if starts_elsewhere => return None,
        Task::MinCost(_) if has_ride && check.get_level() != 7 => return None,
        Task::MinCost(_) if !check.is_scored() && spec.property == CheckedProperty::Route => "l5-queries",
        Task::MinCost(_) => check.name,
        Task::Safest if spec.property == CheckedProperty::Graphs => return (!has_ride).then_some(check),
        Task::Safest if spec.property == CheckedProperty::Optimum => check.name,
        Task::Safest if has_ride => "l8-metros",
        Task::Safest if starts_elsewhere => "l8-other-start",
        Task::Safest if queries.len() > 1 => "l8-queries",
        Task::Safest if has_health(HealthClass::OnHullVertex) => "l8-exact-health",
        Task::Safest if has_health(HealthClass::InexactMultiplier) => "l8-any-multiplier",
        Task::Safest if has_health(HealthClass::TooLow) => "l8-no-safe-route",
        Task::Safest if spec.property == CheckedProperty::Cost => check.name,
        Task::Safest
            if has_health(HealthClass::Binding)
                && matches!(check.name, "l8-harmless-detour" | "l8-many-rounds") =>
        {
            check.name
        }
        Task::Safest if has_health(HealthClass::Binding) => "l8-binding-health",
        Task::Safest => "l8-ample-health",
    };
    Some(checks::get_check(name))
}
