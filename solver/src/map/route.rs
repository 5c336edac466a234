//! Route search and route validation on a map.

use super::cost::{Cost, Metric};
use super::grid::Map;
use super::search;
use crate::cell::Cell;
use crate::graph::{TooManyLabels, Walk};

/// Cells in order, including both endpoints.
pub type Route = Vec<Cell>;

/// Why a list of tiles is not a route through some stops. Step n leads to the tile at index n.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message explains its fields")]
pub enum RouteError {
    #[error("it has no tiles")]
    Empty,
    #[error("it starts at {position}, not at {start}")]
    WrongStart { position: Cell, start: Cell },
    #[error("it lists {position} twice in a row, at step {step}")]
    RepeatedCell { step: usize, position: Cell },
    #[error("step {step} enters the mountain at {position}")]
    EntersMountain { step: usize, position: Cell },
    #[error("step {step} goes from {from} to {to}, which are not neighbours")]
    NotAdjacent { step: usize, from: Cell, to: Cell },
    #[error("it ends at {position}, not at {end}")]
    WrongEnd { step: usize, position: Cell, end: Cell },
    #[error("it does not visit waypoint {number}, {position}, in its turn")]
    MissesWaypoint { number: usize, position: Cell },
}

impl RouteError {
    /// The index of the invalid tile, if the error concerns a single tile.
    pub fn get_step_index(self) -> Option<usize> {
        match self {
            Self::Empty | Self::MissesWaypoint { .. } => None,
            Self::WrongStart { .. } => Some(0),
            Self::RepeatedCell { step, .. }
            | Self::EntersMountain { step, .. }
            | Self::NotAdjacent { step, .. }
            | Self::WrongEnd { step, .. } => Some(step),
        }
    }
}

impl Map {
    /// A route of minimum `metric` that visits `stops` in order; `None` if there is none.
    ///
    /// ```
    /// use solver::{Cell, map::{Cost, Map, Metric, TileCostTable, Tile}};
    /// let ends = [Cell::new(0, 0), Cell::new(0, 2)];
    /// let map = Map::new(3, vec![Tile::Desert; 3], ends, TileCostTable::default())?;
    /// let route = map.find_min_cost_route(Metric::Time, &ends).unwrap();
    /// assert_eq!(map.compute_route_cost(&route, Metric::Time), Cost::from_integer(6 + 2));
    /// # Ok::<(), solver::map::MapError>(())
    /// ```
    pub fn find_min_cost_route(&self, metric: Metric, stops: &[Cell]) -> Option<Route> {
        if !stops.iter().all(|&stop| self.is_walkable(stop)) {
            return None;
        }
        if self.get_ride().is_some() {
            let walk = self
                .build_graph(metric)
                .find_min_weight_walk(&self.to_vertices(stops), |edge| u64::from(edge.cost));
            return walk.map(|walk| self.to_route(&walk));
        }
        let mut route = vec![*stops.first()?];
        stops
            .windows(2)
            .try_for_each(|leg| search::append_walking_route(self, metric, leg[0], leg[1], &mut route))?;
        Some(route)
    }

    /// The shortest route through `stops` whose damage stays below `health`.
    pub fn find_safest_route(&self, stops: &[Cell], health: Cost) -> Result<Option<Route>, TooManyLabels> {
        let Some(max_damage) = health.0.checked_sub(1) else { return Ok(None) };
        let walk =
            self.build_graph(Metric::Distance).find_constrained_walk(&self.to_vertices(stops), max_damage)?;
        Ok(walk.map(|walk| self.to_route(&walk)))
    }

    /// LARAC's route through `stops`, with damage below `health`.
    pub fn find_larac_route(&self, stops: &[Cell], health: Cost) -> Option<Route> {
        let walk = self
            .build_graph(Metric::Distance)
            .run_larac(&self.to_vertices(stops), health.0.checked_sub(1)?)?;
        Some(self.to_route(&walk))
    }

    /// Converts `walk`, in one of this map's graphs, to cells.
    pub fn to_route(&self, walk: &Walk) -> Route {
        walk.vertices.iter().map(|&vertex| self.to_cell(vertex)).collect()
    }

    /// The sum of `metric` over the steps of `route`. Invalid steps count as 0.
    pub fn compute_route_cost(&self, route: &[Cell], metric: Metric) -> Cost {
        Cost(
            route
                .windows(2)
                .filter_map(|step| self.get_step_cost(step[0], step[1], metric))
                .map(|cost| cost.0)
                .sum(),
        )
    }

    /// Accepts any route that visits `stops` in order. It may pass a later stop early.
    pub fn check_route(&self, route: &[Cell], stops: &[Cell]) -> Result<(), RouteError> {
        let (&[position, ..], &[start, ..], &[.., last], &[.., end]) = (route, stops, route, stops) else {
            return Err(RouteError::Empty);
        };
        if position != start {
            return Err(RouteError::WrongStart { position, start });
        }
        for (step, (&from, &to)) in (1..).zip(route.iter().zip(&route[1..])) {
            match self.get_step_cost(from, to, Metric::Distance) {
                Some(_) => {}
                None if from == to => return Err(RouteError::RepeatedCell { step, position: to }),
                None if !self.is_walkable(to) => {
                    return Err(RouteError::EntersMountain { step, position: to });
                }
                None => return Err(RouteError::NotAdjacent { step, from, to }),
            }
        }
        if last != end {
            return Err(RouteError::WrongEnd { step: route.len() - 1, position: last, end });
        }
        let mut remaining = route;
        for (number, &position) in stops.iter().enumerate() {
            let stop_index = remaining.iter().position(|&cell| cell == position);
            remaining = &remaining[stop_index.ok_or(RouteError::MissesWaypoint { number, position })?..];
        }
        Ok(())
    }
}
