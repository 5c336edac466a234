//! Map generators, each targeting one class of bug. The destination is always reachable.

use super::shuffle::ShuffleSeed;
use crate::seed::SeededRng;
use rand::RngExt;
use rand::seq::SliceRandom;
use solver::Cell;
use solver::graph::Traversal;
use solver::map::Tile::{self, Desert, Facility, Mountain, Plain, Ruin};
use solver::map::{Map, Metric, TileCostTable};

/// A tile's probability is proportional to its frequency in this list.
const DEFAULT_TILES: &[Tile] =
    &[Plain, Plain, Plain, Plain, Desert, Desert, Desert, Ruin, Ruin, Ruin, Facility, Mountain, Mountain];
pub const WALKABLE_TILES: &[Tile] = &[Plain, Plain, Plain, Desert, Desert, Ruin, Ruin, Facility];

const ELONGATED_INTERVAL: usize = 25;

/// The random state and parameters for generating one case.
pub struct GenerationContext {
    pub rng: SeededRng,
    pub rows: usize,
    pub cols: usize,
    /// True if no size was requested, so a generator may enlarge the map.
    pub is_size_flexible: bool,
    pub index: usize,
    /// The neighbour order that the case will have.
    pub order: ShuffleSeed,
    pub cost_table: TileCostTable,
}

/// A function that generates a map.
pub type MapGenerator = fn(&mut GenerationContext) -> Map;

impl GenerationContext {
    pub fn choose_item<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.random_range(0..items.len())]
    }

    pub fn choose_cell(&mut self) -> Cell {
        Cell::new(self.rng.random_range(0..self.rows), self.rng.random_range(0..self.cols))
    }

    pub fn generate_tiles(&mut self, tile_types: &[Tile]) -> Vec<Tile> {
        (0..self.rows * self.cols).map(|_| self.choose_item(tile_types)).collect()
    }

    /// Opposite corners, in any direction.
    pub fn choose_corners(&mut self) -> [Cell; 2] {
        let (row, col) = (self.choose_item(&[0, self.rows - 1]), self.choose_item(&[0, self.cols - 1]));
        [Cell::new(row, col), Cell::new(self.rows - 1 - row, self.cols - 1 - col)]
    }

    fn choose_endpoints(&mut self) -> [Cell; 2] {
        if self.rng.random_bool(0.5) {
            self.choose_corners()
        } else {
            [self.choose_cell(), self.choose_cell()]
        }
    }

    /// Calls `generate_candidate` until its tiles and endpoints form a map with a reachable destination.
    pub fn generate_connected_map(
        &mut self,
        mut generate_candidate: impl FnMut(&mut Self) -> (Vec<Tile>, [Cell; 2]),
    ) -> Map {
        loop {
            let (tiles, endpoints) = generate_candidate(self);
            match Map::new(self.cols, tiles, endpoints, self.cost_table) {
                Ok(map) if map.find_min_cost_route(Metric::Distance, &endpoints).is_some() => return map,
                _ => {}
            }
        }
    }
}

/// Patches of one tile type, with a quarter of the tiles chosen independently.
pub fn generate_patches(context: &mut GenerationContext) -> Map {
    const PATCH_SIZE: usize = 3;
    context.generate_connected_map(|context| {
        let (patch_cols, patch_rows, count) =
            (context.cols / PATCH_SIZE + 3, context.rows / PATCH_SIZE + 3, context.rows * context.cols);
        let generate_centre = |patch: usize| {
            let [row, col] = [patch / patch_cols, patch % patch_cols]
                .map(|coordinate| coordinate * PATCH_SIZE + context.rng.random_range(0..PATCH_SIZE));
            (Cell::new(row, col), context.choose_item(DEFAULT_TILES))
        };
        let centres: Vec<(Cell, Tile)> = (0..patch_rows * patch_cols).map(generate_centre).collect();
        let generate_tile = |index: usize| {
            let cell = Cell::new(index / context.cols + PATCH_SIZE, index % context.cols + PATCH_SIZE);
            let nearby_centres = (0..9).map(|step| {
                centres[(cell.row / PATCH_SIZE + step / 3 - 1) * patch_cols
                    + cell.col / PATCH_SIZE
                    + step % 3
                    - 1]
            });
            let nearest = nearby_centres
                .min_by_key(|(centre, _)| centre.distance_to(cell))
                .filter(|_| context.rng.random_bool(0.75));
            nearest.map_or_else(|| context.choose_item(DEFAULT_TILES), |(_, tile)| tile)
        };
        ((0..count).map(generate_tile).collect(), context.choose_endpoints())
    })
}

/// Independent random tiles, so that keys are decreased often and the queue takes many shapes.
pub fn generate_scattered(context: &mut GenerationContext) -> Map {
    context
        .generate_connected_map(|context| (context.generate_tiles(DEFAULT_TILES), context.choose_corners()))
}

/// Walls with a gap at alternate ends, so that a route must turn away from the destination.
pub fn generate_detours(context: &mut GenerationContext) -> Map {
    context.generate_connected_map(|context| {
        let mut tiles = context.generate_tiles(WALKABLE_TILES);
        let (is_vertical, spacing) = (context.rng.random_bool(0.5), context.choose_item(&[2, 3]));
        for (index, tile) in tiles.iter_mut().enumerate() {
            let (row, col) = (index / context.cols, index % context.cols);
            let (along, across, length) =
                if is_vertical { (row, col, context.rows) } else { (col, row, context.cols) };
            if across % spacing == 1 && along != [length - 1, 0][across / spacing % 2] {
                *tile = Mountain;
            }
        }
        (tiles, context.choose_corners())
    })
}

/// Dense mountains, so that some tiles are unreachable.
pub fn generate_walls(context: &mut GenerationContext) -> Map {
    context.generate_connected_map(|context| {
        (
            context.generate_tiles(&[
                Plain, Desert, Ruin, Facility, Plain, Desert, Mountain, Mountain, Mountain,
            ]),
            context.choose_endpoints(),
        )
    })
}

/// One or two tile types, so that many routes have equal cost.
pub fn generate_ties(context: &mut GenerationContext) -> Map {
    context.generate_connected_map(|context| {
        let tile_types = [context.choose_item(WALKABLE_TILES), context.choose_item(WALKABLE_TILES)];
        (context.generate_tiles(&tile_types), context.choose_endpoints())
    })
}

/// One row or one column, sometimes long enough for totals to exceed 100.
pub fn generate_one_row(context: &mut GenerationContext) -> Map {
    let length = context.rng.random_range(2..=(context.rows * context.cols).min(60).max(context.cols));
    (context.rows, context.cols) = context.choose_item(&[(1, length), (1, length), (length, 1)]);
    context.generate_connected_map(|context| {
        (context.generate_tiles(WALKABLE_TILES), context.choose_endpoints())
    })
}

/// A map with the maximum tile count and a high aspect ratio, to maximise totals, route lengths and
/// coordinates.
fn generate_elongated(context: &mut GenerationContext) -> Map {
    (context.rows, context.cols) =
        [(1, 90), (2, 45), (45, 2), (90, 1), (3, 30)][context.index / ELONGATED_INTERVAL % 5];
    let tile_types: &[Tile] = if context.rows.min(context.cols) == 1 {
        &[[Desert, Plain][context.index / ELONGATED_INTERVAL % 2]]
    } else {
        WALKABLE_TILES
    };
    context.generate_connected_map(|context| (context.generate_tiles(tile_types), context.choose_corners()))
}

/// The destination lies in the middle, so it is neither the last tile nor the farthest.
pub fn generate_central_destination(context: &mut GenerationContext) -> Map {
    context.generate_connected_map(|context| {
        (
            context.generate_tiles(DEFAULT_TILES),
            [context.choose_cell(), Cell::new(context.rows / 2, context.cols / 2)],
        )
    })
}

/// Cycles through the generators by case index.
pub fn generate_mixed(context: &mut GenerationContext) -> Map {
    if context.is_size_flexible
        && context.index % ELONGATED_INTERVAL == ELONGATED_INTERVAL - 1
        && context.index < 5 * ELONGATED_INTERVAL
    {
        return generate_elongated(context);
    }
    let generators: [MapGenerator; 11] = [
        generate_scattered,
        generate_patches,
        generate_detours,
        generate_scattered,
        generate_walls,
        generate_central_destination,
        generate_ties,
        generate_scattered,
        generate_patches,
        generate_walls,
        generate_one_row,
    ];
    generators[context.index % generators.len()](context)
}

/// The reachable cells, excluding both endpoints, in random order.
pub fn list_shuffled_inner_cells(map: &Map, context: &mut GenerationContext) -> Vec<Cell> {
    let reached =
        map.build_graph(Metric::Distance).traverse(Traversal::BreadthFirst, map.to_vertex(map.get_start()));
    let mut cells: Vec<Cell> = reached[1..]
        .iter()
        .map(|&vertex| map.to_cell(vertex))
        .filter(|&cell| cell != map.get_destination())
        .collect();
    cells.shuffle(&mut context.rng);
    cells
}
