//! The tile grid, its step costs and its conversion to a graph.

use super::cost::{Cost, Metric};
use super::tile::{Tile, TileCostTable};
use crate::cell::{Cell, Direction};
use crate::graph::{Edge, Graph, Vertex};

/// The maximum number of rows or columns in a map.
pub const MAX_SIDE: usize = 2048;

/// A rectangle of tiles with a start and a destination. Its graphs number the tiles row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    cols: usize,
    tiles: Vec<Tile>,
    start: Cell,
    destination: Cell,
    metro_pair: Option<[Cell; 2]>,
    cost_table: TileCostTable,
}

/// Why [`Map::new`] rejected its arguments.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MapError {
    /// The tiles do not form a rectangle, or a side exceeds [`MAX_SIDE`].
    #[error("a map is a rectangle of at most {MAX_SIDE} × {MAX_SIDE} tiles")]
    Shape,
    /// An endpoint is out of bounds, or the two endpoints are equal.
    #[error("the start and the destination must be two tiles of the map")]
    Ends,
    /// There is a third metro.
    #[error("a map has at most two metros (M), and {0} is a third; a mountain is m")]
    Metros(Cell),
}

impl Map {
    /// Builds a map from `tiles` in row-major order. The two `endpoints` become facilities.
    pub fn new(
        cols: usize,
        mut tiles: Vec<Tile>,
        endpoints: [Cell; 2],
        cost_table: TileCostTable,
    ) -> Result<Self, MapError> {
        if !(1..=MAX_SIDE).contains(&cols)
            || !tiles.len().is_multiple_of(cols)
            || tiles.len() / cols > MAX_SIDE
        {
            return Err(MapError::Shape);
        }
        let [start, destination] = endpoints;
        for endpoint in endpoints {
            let is_valid = endpoint.col < cols && endpoint.row < tiles.len() / cols && start != destination;
            let index = is_valid.then_some(endpoint.row * cols + endpoint.col).ok_or(MapError::Ends)?;
            tiles[index] = Tile::Facility;
        }
        let map = Self { cols, tiles, start, destination, metro_pair: None, cost_table };
        let metros = map.tiles.iter().enumerate().filter(|(_, tile)| **tile == Tile::Metro);
        match metros.map(|(index, _)| map.to_cell(index)).take(3).collect::<Vec<_>>()[..] {
            [_, _, third] => Err(MapError::Metros(third)),
            [first, second] => Ok(Self { metro_pair: Some([first, second]), ..map }),
            _ => Ok(map),
        }
    }

    /// The number of rows.
    pub fn row_count(&self) -> usize {
        self.tiles.len() / self.cols
    }

    /// The number of columns.
    pub fn column_count(&self) -> usize {
        self.cols
    }

    /// Every tile, in row-major order.
    pub fn get_tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The default start of routes.
    pub fn get_start(&self) -> Cell {
        self.start
    }

    /// The safe house.
    pub fn get_destination(&self) -> Cell {
        self.destination
    }

    /// The two metros, if there are two.
    pub fn get_ride(&self) -> Option<[Cell; 2]> {
        self.metro_pair
    }

    /// The tile cost table.
    pub fn get_cost_table(&self) -> TileCostTable {
        self.cost_table
    }

    /// The vertex index of `cell`, which must be in bounds.
    pub fn to_vertex(&self, cell: Cell) -> Vertex {
        cell.row * self.cols + cell.col
    }

    /// The vertex index of each of `cells`.
    pub fn to_vertices(&self, cells: &[Cell]) -> Vec<Vertex> {
        cells.iter().map(|&cell| self.to_vertex(cell)).collect()
    }

    /// The cell with index `vertex`.
    pub fn to_cell(&self, vertex: Vertex) -> Cell {
        Cell::new(vertex / self.cols, vertex % self.cols)
    }

    /// The tile at `cell`; `None` if it is out of bounds.
    pub fn get_tile(&self, cell: Cell) -> Option<Tile> {
        (cell.col < self.cols && cell.row < self.row_count()).then(|| self.tiles[self.to_vertex(cell)])
    }

    /// Whether `cell` is in bounds and is not a mountain.
    pub fn is_walkable(&self, cell: Cell) -> bool {
        self.get_tile(cell).is_some_and(|tile| tile != Tile::Mountain)
    }

    /// The cells adjacent to `cell`, including mountains, and its paired metro.
    pub fn iter_neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (rows, cols) = (self.row_count(), self.cols);
        let adjacent = Direction::ALL
            .into_iter()
            .filter_map(move |direction| cell.with_offset(direction, 1, rows, cols));
        adjacent.chain(self.get_ride_target(cell).filter(|&other| cell.distance_to(other) > 1))
    }

    /// The other metro, if `cell` is one of two.
    pub fn get_ride_target(&self, cell: Cell) -> Option<Cell> {
        self.metro_pair
            .and_then(|[a, b]| [(a, b), (b, a)].into_iter().find(|ride| ride.0 == cell))
            .map(|(_, to)| to)
    }

    /// The cost of one step; `None` if `from` and `to` are not walkable neighbours.
    pub fn get_step_cost(&self, from: Cell, to: Cell, metric: Metric) -> Option<Cost> {
        if !self.is_walkable(from) || !self.is_walkable(to) {
            return None;
        }
        let is_ride = self.get_ride_target(from) == Some(to);
        let entry_cost =
            (is_ride || from.distance_to(to) == 1).then(|| self.get_entry_cost(self.to_vertex(to), metric));
        compute_ride_cost(from, to, metric).filter(|_| is_ride).or(entry_cost)
    }

    fn get_entry_cost(&self, vertex: Vertex, metric: Metric) -> Cost {
        Cost::from_integer(self.cost_table.get_cost(self.tiles[vertex], metric).into())
    }

    /// Every step as an edge, whose cost is `metric` and whose resource is damage, both in fifths.
    pub fn build_graph(&self, metric: Metric) -> Graph {
        Graph::from_fn(self.tiles.len(), |from, edges| {
            let from = self.to_cell(from);
            for to in self.iter_neighbours(from) {
                if let Some(cost) = self.get_step_cost(from, to, metric) {
                    let to = self.to_vertex(to);
                    edges.push(Edge::new(
                        to,
                        cost.0 as u32,
                        self.get_entry_cost(to, Metric::Damage).0 as u32,
                    ));
                }
            }
        })
    }
}

/// The cost of a ride between two metros; `None` for damage, which is the metro tile's entry cost.
pub fn compute_ride_cost(from: Cell, to: Cell, metric: Metric) -> Option<Cost> {
    let distance = from.distance_to(to) as u64;
    [Some(Cost(25 * distance)), Some(Cost(distance)), None][metric as usize]
}
