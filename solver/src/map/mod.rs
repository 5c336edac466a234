//! The safe house's maps: four-connected grids in which a step has the cost of the tile that it enters.

mod cost;
mod grid;
mod route;
mod search;
mod tile;

pub use cost::{Cost, Metric};
pub use grid::{MAX_SIDE, Map, MapError, compute_ride_cost};
pub use route::{Route, RouteError};
pub use tile::{IMPASSABLE, Tile, TileCostTable};
