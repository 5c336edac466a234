//! The arguments of `solve` and `show` that vary a case on a map.

use crate::assignment::SolveOptions;
use solver::Cell;

#[derive(clap::Args)]
pub struct VariationArgs {
    /// The traveller's health on a map, instead of the file's
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i32::MAX.into()))]
    health: Option<u32>,
    /// A tile to pass through, instead of the file's; repeat it for each, in order
    #[arg(long = "waypoint", value_name = "ROW,COL", value_parser = parse_cell)]
    waypoints: Vec<Cell>,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let coordinates = text.trim().trim_matches(['(', ')']).split_once(',');
    let cell = coordinates
        .and_then(|(row, column)| Some(Cell::new(row.trim().parse().ok()?, column.trim().parse().ok()?)));
    cell.ok_or("expected ROW,COL, counted from 0 at the top left")
}

impl VariationArgs {
    pub fn to_solve_options(&self, route: Option<String>) -> SolveOptions {
        SolveOptions {
            route,
            health: self.health,
            waypoints: (!self.waypoints.is_empty()).then(|| self.waypoints.clone()),
        }
    }
}
