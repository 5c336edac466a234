//! A case on a map, for the viewer.

use super::checks::{CheckedProperty, Task};
use super::map_case::{MapCase, SolvedQuery};
use super::map_judge::{find_lethal_step, find_order_error};
use crate::assignment::view::{CellKind, CellStyle, Emblem, GridView, MAX_CELL_COUNT, Marker, PathOverlay};
use serde_json::Value;
use solver::Cell;
use solver::graph::{OrderError, Traversal};
use solver::map::{Cost, Metric, Route, RouteError, Tile};

/// Shows the first query that `answer` gets wrong, or the first query if all are correct.
pub fn build_view(case: &MapCase, answer: &Value) -> Option<GridView> {
    let map = &case.input.map;
    if map.get_tiles().len() > MAX_CELL_COUNT {
        return None;
    }
    let parse_actual_route = |index: usize| -> Option<Route> {
        let cells: Vec<(usize, usize)> = serde::Deserialize::deserialize(&answer[index]["path"]).ok()?;
        cells
            .into_iter()
            .map(|(row, col)| map.get_tile(Cell::new(row, col)).map(|_| Cell::new(row, col)))
            .collect()
    };
    let is_correct = |index: usize| {
        let (solved, cost) =
            (&case.queries[index], |route: &Route| map.compute_route_cost(route, case.get_metric()));
        parse_actual_route(index)
            .filter(|route| map.check_route(route, &solved.stops).is_ok())
            .as_ref()
            .map(cost)
            == solved.reference.as_ref().map(cost)
    };
    let index = (0..case.queries.len()).find(|&index| !is_correct(index)).unwrap_or(0);
    let solved = &case.queries[index];
    let (title, is_visit_order) = match case.spec.task {
        Task::Traverse(Traversal::BreadthFirst) => ("BFS", true),
        Task::Traverse(Traversal::DepthFirst) => ("DFS", true),
        Task::MinCost(Metric::Distance) => ("shortest", false),
        Task::MinCost(_) => ("fastest", false),
        Task::Safest => ("safest", false),
    };
    let last_metric_name = if case.input.health.is_some() { "health" } else { "damage" };
    Some(GridView {
        title: title.into(),
        column_count: map.column_count(),
        graph: None,
        kinds: Tile::ALL.into_iter().map(|tile| build_cell_kind(case, tile)).collect(),
        cells: map.get_tiles().iter().map(|&tile| tile as usize).collect(),
        markers: list_markers(case, solved),
        is_visit_order,
        metric_names: if is_visit_order {
            Vec::new()
        } else {
            ["distance", "time", last_metric_name].map(String::from).into()
        },
        actual: parse_actual_route(index).map(|route| build_overlay(case, solved, &route)),
        reference: solved
            .reference
            .as_ref()
            .filter(|_| case.spec.property != CheckedProperty::Graphs)
            .map(|route| build_overlay(case, solved, route)),
    })
}

fn build_cell_kind(case: &MapCase, tile: Tile) -> CellKind {
    let map = &case.input.map;
    let format_costs = |cost: &dyn Fn(Metric) -> Cost| {
        Metric::ALL.map(|metric| format!("{metric} {}", cost(metric))).join(", ")
    };
    let mut description = format!(
        "{}: {}",
        tile.get_name(),
        format_costs(&|metric| Cost::from_integer(map.get_cost_table().get_cost(tile, metric).into()))
    );
    match (tile, map.get_ride()) {
        (Tile::Mountain, _) => description = "mountain: not walkable".into(),
        (Tile::Metro, Some(ride)) => {
            description +=
                &format!("; by a ride: {}", format_costs(&|metric| map.compute_route_cost(&ride, metric)))
        }
        _ => {}
    }
    CellKind { style: get_tile_style(tile), text: tile.to_letter().into(), description }
}

fn get_tile_style(tile: Tile) -> CellStyle {
    let (light_color, dark_color, path) = match tile {
        Tile::Plain => ("#d9ebc6", "#2c452d", "M78 92l-3-9M84 92v-12M90 92l3-9"),
        Tile::Desert => ("#f6e5b4", "#574a25", "M72 84q5-6 11 0t11 0M72 92q5-6 11 0t11 0"),
        Tile::Mountain => ("#aeb0b5", "#111317", "M70 93l9-17 6 10 3-5 7 12z"),
        Tile::Facility => ("#d3e5f6", "#274058", "M76 93v-10l8-7 8 7v10z"),
        Tile::Metro => ("#ddd0f3", "#46376b", "M72 82h22M72 90h22M77 78v16M89 78v16"),
        Tile::Ruin => ("#efc3be", "#5c2d2d", "M73 93v-17l6 7 4-5 5 8 6-3v10z"),
    };
    CellStyle { light_color, dark_color, emblem: Some(Emblem { name: tile.get_name(), path }) }
}

fn list_markers(case: &MapCase, solved: &SolvedQuery) -> Vec<Marker> {
    let map = &case.input.map;
    let create_marker = |cell, text: &str, name: &str| Marker::new(map.to_vertex(cell), text, name);
    let (end, waypoints) = solved.stops[1..]
        .split_last()
        .map_or((map.get_destination(), &[][..]), |(&end, waypoints)| (end, waypoints));
    let mut markers =
        vec![create_marker(solved.stops[0], "S", "start"), create_marker(end, "E", "destination")];
    markers.extend(
        (1..)
            .zip(waypoints)
            .map(|(number, &cell)| create_marker(cell, &number.to_string(), &format!("waypoint {number}"))),
    );
    markers.extend(map.get_ride().into_iter().flatten().map(|cell| create_marker(cell, "M", "metro")));
    markers
}

fn build_overlay(case: &MapCase, solved: &SolvedQuery, route: &[Cell]) -> PathOverlay {
    let map = &case.input.map;
    let cells = map.to_vertices(route);
    if let Task::Traverse(traversal) = case.spec.task {
        let first_error_index =
            find_order_error(case, traversal, solved.stops[0], route).and_then(|error| match error {
                OrderError::WrongStart => route.first().map(|_| 0),
                OrderError::Unreachable { index }
                | OrderError::Repeated { index }
                | OrderError::OutOfOrder { index, .. } => Some(index),
                OrderError::Missing { .. } => None,
            });
        return PathOverlay { cumulative_values: vec![Vec::new(); cells.len()], cells, first_error_index };
    }
    let mut totals = [Cost::default(); 3];
    let accumulate_values = |index: usize| {
        totals = Metric::ALL.map(|metric| {
            totals[metric as usize] + map.compute_route_cost(&route[index.saturating_sub(1)..=index], metric)
        });
        let [distance, time, damage] = totals.map(Cost::to_f64);
        vec![distance, time, case.input.health.map_or(damage, |health| f64::from(health) - damage)]
    };
    let invalid_index = map.check_route(route, &solved.stops).err().and_then(RouteError::get_step_index);
    let first_error_index =
        invalid_index.or_else(|| find_lethal_step(case, route).filter(|_| case.spec.task == Task::Safest));
    PathOverlay {
        cumulative_values: (0..route.len()).map(accumulate_values).collect(),
        cells,
        first_error_index,
    }
}
