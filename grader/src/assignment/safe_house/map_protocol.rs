//! The request and answer frames of a case on a map.

use super::case::RequestKind;
use super::checks::{CheckedProperty, Task};
use super::map_case::{MapCase, SolvedQuery};
use super::tiles::encode_tile;
use crate::assignment::judge::{JudgeResult, reject_answer};
use crate::model::results::Verdict::InvalidPath;
use crate::protocol::{Reader, Writer};
use generators::house::{Goal, MapInput};
use serde_json::{Value, json};
use solver::Cell;
use solver::graph::Traversal;
use solver::map::{Metric, Route};

pub fn encode_request(case: &MapCase, request: &mut Writer) {
    let MapInput { map, ids, order, health, .. } = &case.input;
    request
        .write_length(RequestKind::Map as usize)
        .write_length(map.row_count())
        .write_length(map.column_count());
    for (&tile, id) in map.get_tiles().iter().zip(ids.generate_node_ids(map.get_tiles().len())) {
        encode_tile(request, tile, map.get_cost_table(), id);
    }
    let neighbor_pairs = order.list_neighbor_pairs(map);
    request
        .write_length(map.to_vertex(map.get_start()))
        .write_length(map.to_vertex(map.get_destination()))
        .write_length(neighbor_pairs.len());
    neighbor_pairs.into_iter().for_each(|[a, b]| _ = request.write_length(a).write_length(b));
    let task = match case.spec.task {
        Task::Traverse(Traversal::BreadthFirst) => 0,
        Task::Traverse(Traversal::DepthFirst) => 1,
        Task::MinCost(Metric::Distance) => 2,
        Task::MinCost(_) => 3,
        Task::Safest => 4,
    };
    request
        .write_i32(task)
        .write_u32_array(&[health.unwrap_or(0)])
        .write_length(case.spec.property as usize)
        .write_length(case.queries.len());
    for SolvedQuery { query, stops, .. } in &case.queries {
        let goal_tag = match query.goal {
            Goal::Destination => 0,
            Goal::Tile(_) => 1,
            Goal::Via(_) => 2,
        };
        request.write_i32(goal_tag).write_index_list(&map.to_vertices(stops));
    }
}

/// The student's answer to one query.
pub struct Reply {
    pub route: Option<Route>,
    pub costs: Vec<f64>,
    pub is_waypoint_list_unchanged: bool,
}

impl Reply {
    pub fn from_frame(answer: &mut Reader, case: &MapCase, solved: &SolvedQuery) -> JudgeResult<Self> {
        let map = &case.input.map;
        let (tiles, costs) =
            (answer.read_list(Reader::read_i32)?, answer.read_list(Reader::read_f64)?.unwrap_or_default());
        let list_after = if case.spec.property == CheckedProperty::WaypointList {
            answer.read_list(Reader::read_i32)?
        } else {
            None
        };
        let waypoints =
            || solved.stops[1..solved.stops.len() - 1].iter().map(|&stop| map.to_vertex(stop) as i32);
        let is_waypoint_list_unchanged = list_after.is_none_or(|list| list.into_iter().eq(waypoints()));
        let decode_cell = |(index, tile): (usize, i32)| match usize::try_from(tile)
            .ok()
            .filter(|&tile| tile < map.get_tiles().len())
        {
            Some(vertex) => Ok(map.to_cell(vertex)),
            None => reject_answer(
                InvalidPath,
                format!(
                    "what you returned holds, at index {index}, a null or something that is not a tile of the map"
                ),
            ),
        };
        let route =
            tiles.map(|tiles| tiles.into_iter().enumerate().map(decode_cell).collect()).transpose()?;
        Ok(Self { route, costs, is_waypoint_list_unchanged })
    }
}

/// A list of `[row, column]`.
pub fn convert_route_to_json(route: &[Cell]) -> Value {
    route.iter().map(|cell| json!([cell.row, cell.col])).collect()
}
