//! Judges answers on a map: orders, graphs, and routes that are valid, minimal and correctly costed.

use super::case::is_close;
use super::checks::{CheckedProperty, Task};
use super::drawing::{MAX_LISTED_CELLS, abbreviate_route, describe_query};
use super::edges::{self, EdgeWeights};
use super::map_case::{MapCase, SolvedQuery};
use super::map_protocol::Reply;
use crate::assignment::judge::{JudgeError, JudgeResult, reject_answer};
use crate::model::results::Verdict::{
    InvalidPath, MissedPath, NotMinimal, UnsafePath, WrongAnswer, WrongCost,
};
use crate::protocol::{MalformedFrame, Reader};
use crate::support::text::format_list;
use anyhow::anyhow;
use solver::Cell;
use solver::graph::{OrderError, Traversal};
use solver::map::{Cost, Metric, Route};

pub fn judge_answer(case: &MapCase, answer: &mut Reader) -> JudgeResult {
    if case.spec.property == CheckedProperty::Graphs {
        return judge_graphs(case, answer);
    }
    for (number, solved) in (1..).zip(&case.queries) {
        match Reply::from_frame(answer, case, solved).and_then(|reply| judge_reply(case, solved, &reply)) {
            Err(JudgeError::Rejected(error)) if case.queries.len() > 1 => {
                return Err(JudgeError::Rejected(
                    error.with_prefix(&format!("in query {number}, {}: ", describe_query(case, solved))),
                ));
            }
            other => other?,
        }
    }
    Ok(())
}

fn judge_reply(case: &MapCase, solved: &SolvedQuery, reply: &Reply) -> JudgeResult {
    if let Task::Traverse(traversal) = case.spec.task {
        return judge_order(case, traversal, solved.stops[0], reply.route.as_deref());
    }
    let (map, is_safest) = (&case.input.map, case.spec.task == Task::Safest);
    let describe_route = |route: &[Cell]| {
        let damage = if is_safest {
            format!(" and damage {}", map.compute_route_cost(route, Metric::Damage))
        } else {
            String::new()
        };
        format!(
            "{} has {} {}{damage}",
            abbreviate_route(route),
            case.get_metric(),
            map.compute_route_cost(route, case.get_metric())
        )
    };
    let describe_expected = || match &solved.reference {
        Some(reference) => describe_route(reference),
        None if solved.hull.is_some() => "no route is safe, so the answer is null (no route)".into(),
        None => "there is no route, so the answer is null (no route)".into(),
    };
    let route = match (reply.route.as_deref(), &solved.reference) {
        (None, Some(_)) => {
            return reject_answer(MissedPath, format!("you returned no route, but {}", describe_expected()));
        }
        (Some([]), Some(_)) => {
            return reject_answer(
                MissedPath,
                format!("you returned an empty list, but {}", describe_expected()),
            );
        }
        (Some([]), None) if is_safest => {
            return reject_answer(
                WrongAnswer,
                format!("you returned an empty list; {}", describe_expected()),
            );
        }
        (None | Some([]), None) => return Ok(()),
        (Some(route), _) => route,
    };
    if let Err(error) = map.check_route(route, &solved.stops) {
        let reversed: Route = route.iter().rev().copied().collect();
        let hint = match route {
            [only] if solved.stops.last() == Some(only) => " (did your search ever reach the end?)",
            _ if map.check_route(&reversed, &solved.stops).is_ok() => " (read backwards, it is a route)",
            _ => "",
        };
        return reject_answer(
            InvalidPath,
            format!("you returned {}, but {error}{hint}; {}", abbreviate_route(route), describe_expected()),
        );
    }
    match case.spec.property {
        CheckedProperty::Cost => return judge_costs(case, route, &reply.costs),
        CheckedProperty::WaypointList if !reply.is_waypoint_list_unchanged => {
            return reject_answer(
                WrongAnswer,
                "findPath changed the list of waypoints that it was given; work on a copy",
            );
        }
        CheckedProperty::WaypointList => return Ok(()),
        _ => {}
    }
    if let Some(step) = find_lethal_step(case, route).filter(|_| is_safest) {
        let health = case.get_health();
        return reject_answer(
            UnsafePath,
            format!(
                "your route {}, so the health of {health} runs out at {}; {}",
                describe_route(route),
                route[step],
                describe_expected()
            ),
        );
    }
    let (actual, reference) = (
        map.compute_route_cost(route, case.get_metric()),
        solved.reference.as_deref().map(|route| map.compute_route_cost(route, case.get_metric())),
    );
    match reference {
        Some(reference) if actual == reference => Ok(()),
        Some(reference) if actual > reference => {
            let common_prefix_length = route
                .iter()
                .zip(solved.reference.iter().flatten())
                .take_while(|(actual, expected)| actual == expected)
                .count();
            let divergence = if route.len() > MAX_LISTED_CELLS {
                format!(
                    "; the two part after step {}, at {}",
                    common_prefix_length - 1,
                    route[common_prefix_length - 1]
                )
            } else {
                String::new()
            };
            reject_answer(
                NotMinimal,
                format!("your route {}, but {}{divergence}", describe_route(route), describe_expected()),
            )
        }
        // An exact solver, or LARAC with favourable ties, may find a shorter route than the hull's bound.
        _ if is_safest && compute_optimum(case, solved).is_none_or(|optimum| actual >= optimum) => Ok(()),
        _ => Err(JudgeError::Internal(anyhow!("a valid route costs less than the reference solver's"))),
    }
}

/// The index of the tile on which the damage first exceeds the health.
pub fn find_lethal_step(case: &MapCase, route: &[Cell]) -> Option<usize> {
    let mut damage = Cost::default();
    (1..route.len()).find(|&step| {
        damage = damage + case.input.map.compute_route_cost(&route[step - 1..=step], Metric::Damage);
        damage > case.get_health()
    })
}

/// Returns `None` if the exact search exceeds its work limit.
fn compute_optimum(case: &MapCase, solved: &SolvedQuery) -> Option<Cost> {
    let search = || {
        case.get_graph()
            .find_constrained_walk(&case.input.map.to_vertices(&solved.stops), case.get_health().0)
            .ok()
    };
    *solved.optimum.get_or_init(|| search().map(|walk| Cost(walk.map_or(u64::MAX, |walk| walk.cost))))
}

fn judge_costs(case: &MapCase, route: &[Cell], actual: &[f64]) -> JudgeResult {
    let metrics: &[Metric] = if case.spec.task == Task::Safest {
        &[Metric::Distance, Metric::Damage]
    } else {
        &[case.get_metric()]
    };
    for (index, &metric) in metrics.iter().enumerate() {
        let (actual, expected) =
            (*actual.get(index).ok_or(MalformedFrame)?, case.input.map.compute_route_cost(route, metric));
        if !is_close(actual, expected.to_f64()) {
            let steps =
                format_list(route.windows(2).map(|step| case.input.map.compute_route_cost(step, metric)), 12);
            return reject_answer(
                WrongCost,
                format!(
                    "your code puts the {metric} of its own route {} at {actual}, but its steps, [{steps}], add up to {expected}",
                    abbreviate_route(route)
                ),
            );
        }
    }
    Ok(())
}

fn judge_graphs(case: &MapCase, answer: &mut Reader) -> JudgeResult {
    let map = &case.input.map;
    let reached = case.get_graph().traverse(Traversal::BreadthFirst, map.to_vertex(map.get_start()));
    let graphs: &[_] = match case.spec.task {
        Task::Safest => &[
            ("costGraph", Metric::Distance),
            ("damageGraph", Metric::Damage),
            ("aggregatedGraph", Metric::Damage),
        ],
        _ => &[("the graph g", case.get_metric())],
    };
    for &(name, metric) in graphs {
        let iter_outgoing =
            |&from: &usize| case.get_graph().edges_from(from).iter().map(move |edge| (from, edge));
        let get_weight = |edge: &solver::graph::Edge| {
            Cost(if metric == Metric::Damage { edge.resource } else { edge.cost }.into()).to_f64()
        };
        let expected: EdgeWeights = reached
            .iter()
            .flat_map(iter_outgoing)
            .map(|(from, edge)| ((from, edge.get_target()), get_weight(edge)))
            .collect();
        let metro_clause = if map.get_ride().is_some() { ", or of the ride between two metros" } else { "" };
        let rule = format!(
            "edges join reachable, walkable neighbours both ways, and weigh the {metric} of the tile entered{metro_clause}"
        );
        edges::judge_edges(answer, &expected, name, |vertex| map.to_cell(vertex).to_string(), &rule)?;
    }
    Ok(())
}

/// Returns the first rule of `traversal` that `order` violates.
pub fn find_order_error(
    case: &MapCase,
    traversal: Traversal,
    start: Cell,
    order: &[Cell],
) -> Option<OrderError> {
    let map = &case.input.map;
    case.get_graph().check_order(traversal, map.to_vertex(start), &map.to_vertices(order)).err()
}

fn judge_order(case: &MapCase, traversal: Traversal, start: Cell, order: Option<&[Cell]>) -> JudgeResult {
    let map = &case.input.map;
    let Some(order) = order else {
        return reject_answer(WrongAnswer, "you returned null, not a list of the tiles that can be reached");
    };
    let Some(error) = find_order_error(case, traversal, start, order) else { return Ok(()) };
    let cause = match error {
        OrderError::WrongStart => format!("the start, {start}, must come first"),
        OrderError::Unreachable { index } if !map.is_walkable(order[index]) => {
            format!("{} is a mountain, which is not walkable", order[index])
        }
        OrderError::Unreachable { index } => {
            format!("{} cannot be reached without crossing a mountain", order[index])
        }
        OrderError::Repeated { index } => format!("{} is there twice", order[index]),
        OrderError::Missing { vertex } => format!("{} can be reached and is not there", map.to_cell(vertex)),
        OrderError::OutOfOrder { index, expected } if traversal == Traversal::BreadthFirst => {
            format!(
                "{} comes before {}, which is fewer steps from the start; BFS lists nearer tiles first",
                order[index],
                map.to_cell(expected)
            )
        }
        OrderError::OutOfOrder { index, expected } => format!(
            "no DFS, recursive or with a stack, lists {} after {}: it finishes one branch before another, so {} could come next",
            order[index],
            order[index - 1],
            map.to_cell(expected)
        ),
    };
    reject_answer(
        WrongAnswer,
        format!(
            "you listed {}, but {cause}",
            if order.is_empty() { "nothing".into() } else { abbreviate_route(order) }
        ),
    )
}
