//! A case as the viewer draws it: its grid if its positions are cells of one, and otherwise its graph.

use super::rules::{RulesSpace, State};
use super::solved_case::SolvedCase;
use super::stored_answer::restore_route;
use crate::assignment::function::Route;
use crate::assignment::view::{GridView, MAX_CELL_COUNT, Marker, PathOverlay};
use crate::protocol::{WireType, WireValue};
use generators::derive::Lab;
use serde_json::Value;
use solver::space::{Graph, Limits, ReplayFailure, StateSpace};
use std::collections::BTreeSet;

const MAX_GOAL_MARKERS: usize = 8;

/// `answer` is the student's stored answer.
pub fn build_view(case: &SolvedCase, answer: &Value) -> Option<GridView> {
    let grid_view = build_grid_view(case);
    let optional_states = if grid_view.is_some() { MAX_CELL_COUNT as u32 } else { 1000 };
    let exploration =
        case.rules.explore_case(&case.prepared, Limits { optional_states, ..Limits::default() }).ok()?;
    let (graph, positions) = (&exploration.graph, &exploration.positions);
    let states = 0..graph.count_states() as u32;
    let get_position_index = |state| graph.get_position(state) as usize;

    let grid_view =
        grid_view.filter(|view| positions.iter().all(|position| find_grid_cell(view, position).is_some()));
    let mut view = match grid_view {
        Some(view) => view,
        None if graph.is_complete() => {
            let names: Vec<_> = positions.iter().map(format_node_name).collect();
            let edges = states.clone().flat_map(|state| {
                let edges = graph.get_edges(state).unwrap_or_default().iter();
                edges.map(move |edge| (get_position_index(state), get_position_index(edge.target), edge.cost))
            });
            GridView::from_graph(&case.rules.manifest.title, &names, edges)?
        }
        None => return None,
    };
    let find_cell = |position: &State| match view.graph {
        Some(_) => positions.iter().position(|known| known == position),
        None => find_grid_cell(&view, position),
    };
    let find_state_cell = |state| find_cell(&positions[get_position_index(state)]);
    let create_overlay = |positions: &[State], move_costs: &[f64], is_wrong| {
        let costs = move_costs.iter().scan(0.0, |total, cost| {
            *total += cost;
            Some(*total)
        });
        let steps = positions.iter().map_while(find_cell).zip(std::iter::once(0.0).chain(costs));
        PathOverlay::from_steps(steps, is_wrong)
    };

    let goal_cells: BTreeSet<_> =
        states.filter(|&state| graph.is_goal(state)).filter_map(find_state_cell).collect();
    let mut markers = vec![Marker::new(find_state_cell(Graph::START)?, "S", "start")];
    markers.extend(goal_cells.into_iter().take(MAX_GOAL_MARKERS).map(|cell| Marker::new(cell, "G", "goal")));
    let reference =
        case.optimum.as_ref().map(|optimum| create_overlay(&optimum.positions, &optimum.move_costs, false));
    let actual = replay_answer(case, answer)
        .map(|route| create_overlay(&route.positions, &route.move_costs, route.is_wrong));
    (view.markers, view.reference, view.actual) = (markers, reference, actual);
    Some(view)
}

/// Draws the first grid among the arguments.
fn build_grid_view(case: &SolvedCase) -> Option<GridView> {
    let manifest = &case.rules.manifest;
    let mut arguments = manifest.function.parameters.iter().zip(&case.prepared.arguments);
    arguments.find_map(|(parameter, argument)| {
        let convert_to_json = || WireValue::to_json(argument);
        match parameter.wire_type {
            WireType::IntGrid => GridView::from_numbers(
                &manifest.title,
                &serde_json::from_value::<Vec<Vec<i32>>>(convert_to_json()).ok()?,
            ),
            WireType::CharGrid => {
                let rows: Vec<String> = serde_json::from_value(convert_to_json()).ok()?;
                GridView::from_characters(
                    &manifest.title,
                    &rows.iter().map(|row| row.chars().collect()).collect::<Vec<_>>(),
                )
            }
            _ => None,
        }
    })
}

fn find_grid_cell(view: &GridView, position: &State) -> Option<usize> {
    let &State::Pair(row, column) = position else { return None };
    let (row, column) = (usize::try_from(row).ok()?, usize::try_from(column).ok()?);
    Some(row * view.column_count + column)
        .filter(|&index| column < view.column_count && index < view.cells.len())
}

fn format_node_name(position: &State) -> String {
    if let State::String(text) = position { text.to_string() } else { position.describe() }
}

/// The legal prefix of a student's route.
struct ReplayedRoute {
    positions: Vec<State>,
    move_costs: Vec<f64>,
    is_wrong: bool,
}

fn replay_answer(case: &SolvedCase, stored_answer: &Value) -> Option<ReplayedRoute> {
    let (function, space) = (&case.rules.manifest.function, case.create_space());
    function.returns.iter().find_map(|&kind| {
        let (answer, is_truncated) = restore_route(stored_answer, function, kind);
        let route = Route::from_answer(&space, &answer, kind).filter(|route| !route.is_empty())?;
        let replay = route.replay_route(&space).ok()?;
        Some(ReplayedRoute {
            positions: replay
                .states
                .iter()
                .map(|state| space.get_position(state).ok())
                .collect::<Option<_>>()?,
            move_costs: replay
                .states
                .windows(2)
                .map(|step| find_move_cost(&space, &step[0], &step[1]))
                .collect::<Option<_>>()?,
            is_wrong: replay
                .failure
                .is_some_and(|failure| !is_truncated || failure != ReplayFailure::GoalNotReached),
        })
    })
}

fn find_move_cost(space: &RulesSpace, source: &State, target: &State) -> Option<f64> {
    let mut moves = Vec::new();
    space.list_moves(source, &mut moves).ok()?;
    moves.iter().filter(|step| step.target == *target).map(|step| step.cost.to_f64()).reduce(f64::min)
}
