//! Text rendering of maps and scripts, with the data that is needed to trace them by hand.

use super::checks::{CheckedProperty, Task};
use super::edges::NO_TILE;
use super::map_case::{MapCase, SolvedQuery};
use crate::support::text::format_list;
use generators::house::{Goal, MapInput, ShuffleSeed};
use solver::Cell;
use solver::graph::Traversal;
use solver::map::{Metric, Tile};

const MAX_RENDERED_COLUMNS: usize = 40;
pub const MAX_LISTED_CELLS: usize = 24;
const MAX_RENDERED_STEPS: usize = 30;

/// Formats a tile index from the driver.
pub fn format_script_tile(tile: i32) -> String {
    match tile {
        0.. => format!("t{tile}"),
        NO_TILE => "null".into(),
        _ => "a tile that it was not given".into(),
    }
}

/// Returns `header` and the numbered `steps`, or an empty string above `MAX_RENDERED_STEPS`.
pub fn render_script(
    mut header: String,
    ids: ShuffleSeed,
    tile_count: usize,
    steps: impl ExactSizeIterator<Item = String>,
) -> String {
    if steps.len() > MAX_RENDERED_STEPS {
        return String::new();
    }
    if ids != ShuffleSeed(0) {
        header += &format!("\nnodeIDs: {}", format_list(ids.generate_node_ids(tile_count), 24));
    }
    (1..).zip(steps).fold(header, |text, (number, step)| format!("{text}\n{number:>2}. {step}"))
}

/// Lists the cells of `route`; above `MAX_LISTED_CELLS`, only the first and last few.
pub fn abbreviate_route(route: &[Cell]) -> String {
    let join_cells = |cells: &[Cell]| cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" ");
    if route.len() <= MAX_LISTED_CELLS {
        join_cells(route)
    } else {
        format!("{} … {}", join_cells(&route[..10]), join_cells(&route[route.len() - 4..]))
    }
}

pub fn describe_query(case: &MapCase, solved: &SolvedQuery) -> String {
    let from = solved.query.from;
    match (case.spec.task, &solved.query.goal) {
        (Task::Traverse(Traversal::BreadthFirst), _) => format!("BFS from {from}"),
        (Task::Traverse(Traversal::DepthFirst), _) => format!("DFS from {from}"),
        (_, Goal::Destination) => format!("from {from} to the destination"),
        (_, Goal::Tile(to)) => format!("from {from} to {to}"),
        (_, Goal::Via(waypoints)) if waypoints.is_empty() => {
            format!("from {from} to the destination, with an empty list of waypoints")
        }
        (_, Goal::Via(waypoints)) => {
            format!("from {from} through {} to the destination", abbreviate_route(waypoints))
        }
    }
}

/// Renders the tile letters, each followed by `annotate_cell(cell)`. `None` if the map is too large.
pub fn render_grid(input: &MapInput, annotate_cell: impl Fn(Cell) -> String) -> Option<String> {
    let (rows, cols) = (input.map.row_count(), input.map.column_count());
    if cols > MAX_RENDERED_COLUMNS || rows > 2 * MAX_RENDERED_COLUMNS {
        return None;
    }
    let header = (0..cols).map(|col| col.to_string()).collect();
    let format_row = |row| {
        (0..cols)
            .map(|col| Cell::new(row, col))
            .map(|cell| format!("{}{}", input.letter(cell), annotate_cell(cell)))
            .collect()
    };
    let lines: Vec<Vec<String>> = [header].into_iter().chain((0..rows).map(format_row)).collect();
    let width = lines.iter().flatten().map(|text| text.chars().count()).max().unwrap_or(1);
    let format_line = |(index, texts): (usize, &Vec<String>)| {
        let label = index.checked_sub(1).map(|row| row.to_string()).unwrap_or_default();
        texts
            .iter()
            .fold(format!("{label:>2} "), |line, text| format!("{line} {text:<width$}"))
            .trim_end()
            .to_owned()
    };
    Some(lines.iter().enumerate().map(format_line).collect::<Vec<_>>().join("\n"))
}

pub fn render_case(case: &MapCase) -> String {
    let MapCase { input, spec, queries, .. } = case;
    let map = &input.map;
    let Some(grid) = render_grid(input, |_| String::new()) else { return String::new() };
    let mut lines = vec![grid];
    let (route_label, metrics): (_, &[Metric]) = match spec.task {
        Task::Traverse(_) => ("", &[]),
        Task::MinCost(Metric::Distance) => ("shortest route ", &[Metric::Distance]),
        Task::MinCost(_) => ("fastest route ", &[Metric::Time]),
        Task::Safest => ("safest route ", &[Metric::Distance, Metric::Damage]),
    };
    let iter_tile_kinds =
        || Tile::ALL.into_iter().filter(|tile| *tile != Tile::Mountain && map.get_tiles().contains(tile));
    for &metric in metrics {
        let format_entry_cost = |tile: Tile| {
            format!(
                "{} {}",
                if tile == Tile::Facility { "s e f".into() } else { tile.to_letter().to_string() },
                map.get_cost_table().get_cost(tile, metric)
            )
        };
        let ride = map
            .get_ride()
            .and_then(|[a, b]| map.get_step_cost(a, b, metric))
            .map(|cost| format!("a ride {cost}"));
        let mountains = map.get_tiles().contains(&Tile::Mountain).then(|| "m never".to_owned());
        lines.push(format!(
            "{metric} to enter: {}",
            format_list(iter_tile_kinds().map(format_entry_cost).chain(ride).chain(mountains), 9)
        ));
    }
    if spec.task == Task::Safest {
        lines.push(format!("health: {}", case.get_health()));
    }
    if input.ids != ShuffleSeed(0) {
        lines.push(format!(
            "nodeIDs, row by row: {}",
            format_list(input.ids.generate_node_ids(map.get_tiles().len()), 24)
        ));
    }
    if input.order != ShuffleSeed(0) {
        lines.push("each tile lists its neighbours in a shuffled order".into());
    }
    lines.extend(
        queries
            .iter()
            .filter(|_| spec.property != CheckedProperty::Graphs)
            .map(|solved| format!("wanted: {route_label}{}", describe_query(case, solved))),
    );
    lines.join("\n")
}
