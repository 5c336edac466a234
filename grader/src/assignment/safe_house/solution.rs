//! `grader solve` on a map.

use super::drawing;
use super::map_protocol::convert_route_to_json;
use crate::assignment::Solution;
use crate::support::text::pluralize;
use anyhow::{Context, Result};
use generators::house::MapInput;
use serde_json::json;
use solver::Cell;
use solver::graph::Traversal;
use solver::map::{Cost, Metric, Route};
use std::collections::HashMap;

/// `route_name` is one of the values of `--route`.
pub fn solve_map(input: &MapInput, route_name: &str) -> Result<Solution> {
    let (map, stops) = (&input.map, input.list_stops());
    let require_health = || {
        input
            .health
            .map(Cost::from_integer)
            .context("this route needs a health: add a line such as `health 100`, or pass --health")
    };
    let (solution, metric) = match route_name {
        "bfs" => return Ok(solve_traversal(input, Traversal::BreadthFirst, stops[0])),
        "dfs" => return Ok(solve_traversal(input, Traversal::DepthFirst, stops[0])),
        "fastest" => (map.find_min_cost_route(Metric::Time, &stops), Metric::Time),
        "safest" => {
            (map.find_safest_route(&stops, require_health()?).context("try --route larac")?, Metric::Distance)
        }
        "larac" => (map.find_larac_route(&stops, require_health()?), Metric::Distance),
        _ => (map.find_min_cost_route(Metric::Distance, &stops), Metric::Distance),
    };
    let compute_total = |metric| solution.as_deref().map(|route| map.compute_route_cost(route, metric));
    // An integral cost is serialized as a JSON integer, so that strictly typed parsers accept it.
    let total_to_json = |metric| {
        compute_total(metric)
            .map(|cost| if cost.0 % 5 == 0 { json!(cost.0 / 5) } else { json!(cost.to_f64()) })
    };
    let mut json =
        json!({ "cost": total_to_json(metric), "path": solution.as_deref().map(convert_route_to_json) });
    Metric::ALL.into_iter().for_each(|metric| json[metric.to_string()] = json!(total_to_json(metric)));

    let select_arrow = |step: &[Cell]| match map.get_ride_target(step[0]) == Some(step[1]) {
        true => (step[0], "⇒"),
        false => (step[0], ["↑", "↓", "←", "→"][step[0].direction_to(step[1]) as usize]),
    };
    let mut arrows: HashMap<Cell, String> = HashMap::new();
    solution
        .iter()
        .flat_map(|route| route.windows(2))
        .map(select_arrow)
        .for_each(|(cell, arrow)| *arrows.entry(cell).or_default() += arrow);
    let summary = match &solution {
        Some(cells) => {
            let totals =
                Metric::ALL.map(|metric| format!("{metric} {}", map.compute_route_cost(cells, metric)));
            format!(
                "{route_name}: {}, {}\n{}",
                pluralize(cells.len() - 1, "step"),
                totals.join(", "),
                drawing::abbreviate_route(cells)
            )
        }
        None if matches!(route_name, "safest" | "larac") => "no safe route".into(),
        None => "no route".into(),
    };
    Ok(Solution { json, drawing: render_solution(input, &arrows, &summary) })
}

fn solve_traversal(input: &MapInput, traversal: Traversal, start: Cell) -> Solution {
    let map = &input.map;
    let order: Route = map
        .build_graph(Metric::Distance)
        .traverse(traversal, map.to_vertex(start))
        .into_iter()
        .map(|vertex| map.to_cell(vertex))
        .collect();
    let visit_numbers = (1..=3200).zip(&order).map(|(number, &cell)| (cell, format!(":{number}"))).collect();
    let summary =
        format!("{} reached: {}", pluralize(order.len(), "tile"), drawing::abbreviate_route(&order));
    Solution {
        json: json!({ "cost": null, "path": convert_route_to_json(&order) }),
        drawing: render_solution(input, &visit_numbers, &summary),
    }
}

fn render_solution(input: &MapInput, annotations: &HashMap<Cell, String>, summary: &str) -> String {
    let grid = drawing::render_grid(input, |cell| annotations.get(&cell).cloned().unwrap_or_default());
    let format_size_message =
        || format!("({} × {} is too large to draw here)", input.map.row_count(), input.map.column_count());
    format!("{}\n\n{summary}", grid.unwrap_or_else(format_size_message))
}
