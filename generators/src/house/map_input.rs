//! A map and its route queries.

use super::shuffle::ShuffleSeed;
use solver::Cell;
use solver::map::Map;

/// The target of a query. Each variant has its own `findPath` overload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The map's destination.
    Destination,
    /// Any tile.
    Tile(Cell),
    /// These waypoints, if any, and then the destination.
    Via(Vec<Cell>),
}

/// One route query.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The start cell.
    pub from: Cell,
    /// The target.
    pub goal: Goal,
}

impl Query {
    /// The start, any waypoints, and the end.
    pub fn list_stops(&self, map: &Map) -> Vec<Cell> {
        match &self.goal {
            Goal::Destination => vec![self.from, map.get_destination()],
            Goal::Tile(to) => vec![self.from, *to],
            Goal::Via(waypoints) => [&[self.from], &waypoints[..], &[map.get_destination()]].concat(),
        }
    }
}

/// The input of a case on a map. Every cell that it references is walkable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapInput {
    /// The map that all queries use.
    pub map: Map,
    /// The exclusive damage limit, for safest routes.
    pub health: Option<u32>,
    /// The waypoints of the main query.
    pub waypoints: Vec<Cell>,
    /// If not empty, these run in order on one object and replace the main query.
    pub queries: Vec<Query>,
    /// Orders each tile's neighbours.
    pub order: ShuffleSeed,
    /// Determines the tiles' node IDs.
    pub ids: ShuffleSeed,
}

impl MapInput {
    /// An input with only the query from start to destination, and no shuffling.
    pub fn from_map(map: Map) -> Self {
        Self {
            map,
            health: None,
            waypoints: Vec::new(),
            queries: Vec::new(),
            order: ShuffleSeed(0),
            ids: ShuffleSeed(0),
        }
    }

    /// The route from the start, through the waypoints.
    pub fn build_main_query(&self) -> Query {
        Query { from: self.map.get_start(), goal: Goal::Via(self.waypoints.clone()) }
    }

    /// The stops of its first query.
    pub fn list_stops(&self) -> Vec<Cell> {
        self.queries.first().unwrap_or(&self.build_main_query()).list_stops(&self.map)
    }

    /// The cells that the waypoints and queries reference.
    pub(super) fn iter_referenced_cells_mut(&mut self) -> impl Iterator<Item = &mut Cell> {
        let in_queries = self.queries.iter_mut().flat_map(|Query { from, goal }| {
            let rest = match goal {
                Goal::Destination => &mut [],
                Goal::Tile(to) => std::slice::from_mut(to),
                Goal::Via(waypoints) => &mut waypoints[..],
            };
            std::iter::once(from).chain(rest)
        });
        self.waypoints.iter_mut().chain(in_queries)
    }
}
