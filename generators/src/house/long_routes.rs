//! Maps that only a search in order of cost, or an exact one, solves.
//!
//! The start and the destination split a cycle into a short, costly arc and a long arc that costs slightly
//! less. Relaxation in BFS order needs one pass for every two steps by which the arcs differ.

use super::cycle::generate_cycle;
use super::map_input::{Goal, MapInput, Query};
use super::terrain::GenerationContext;
use rand::RngExt;
use rand::seq::SliceRandom;
use solver::map::Tile::{self, Desert, Facility, Mountain, Plain, Ruin};
use solver::map::{Map, Metric};
use solver::space::{FaultModel, PassOrder, TieBreak, simulate_fault};
use solver::{Cell, Direction};

const MAX_WALKABLE_TILES: usize = 90;
/// The side of the grid in which a cycle grows, unless a size is requested.
pub const MAX_GRID_SIDE: usize = 16;
const MAX_CYCLE_COUNT: usize = 8;
/// Bounds the search, since a custom cost table may admit no map that defeats every model.
const MAX_CANDIDATE_COUNT: usize = 16;
/// One case in this many has the other layout, so that a search which only one layout defeats loses the
/// minimum penalty in the checks of both.
const LAYOUT_SWAP_INTERVAL: usize = 48;

/// No map within `MAX_WALKABLE_TILES` defeats both 20 passes and a greedy search, so there are two layouts.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// The arcs differ in length as much as the costs allow.
    Longest,
    /// The optimal arc starts with the map's costliest step.
    CostlyStart,
}

impl Layout {
    fn list_fault_models(self) -> impl Iterator<Item = FaultModel> {
        let (pass_count, greedy) =
            if self == Self::Longest { (20, None) } else { (5, Some(FaultModel::Greedy)) };
        let passes = PassOrder::ALL.map(|order| FaultModel::RelaxationPasses { order, pass_count });
        [FaultModel::DepthFirst, FaultModel::FewestMoves].into_iter().chain(greedy).chain(passes)
    }
}

/// The tiles of each part of a layout.
struct Palette {
    /// The tiles of minimum cost.
    long_arc: Vec<Tile>,
    first_step: Tile,
    short_arc: Tile,
}

impl Palette {
    fn new(layout: Layout, get_cost: impl Fn(Tile) -> usize) -> Self {
        let mut tiles = [Facility, Ruin, Desert, Plain];
        tiles.sort_by_key(|&tile| get_cost(tile));
        let [cheapest, .., costliest] = tiles;
        let long_arc = tiles.into_iter().filter(|&tile| get_cost(tile) == get_cost(cheapest)).collect();
        let is_intermediate =
            |&tile: &Tile| (get_cost(cheapest) + 1..get_cost(costliest)).contains(&get_cost(tile));
        match tiles.into_iter().rfind(is_intermediate).filter(|_| layout == Layout::CostlyStart) {
            Some(short_arc) => Self { long_arc, first_step: costliest, short_arc },
            None => Self { long_arc, first_step: cheapest, short_arc: costliest },
        }
    }
}

/// A cycle with its endpoints, and the cells that widen its short arc.
struct Arcs {
    side: usize,
    /// Starts at the start, and follows the long arc.
    cycle: Vec<Cell>,
    destination_index: usize,
    /// The steps from the start along the short arc, for the cells of that arc and those added to it.
    depths: Vec<Option<usize>>,
    is_walkable: Vec<bool>,
    walkable_count: usize,
}

impl Arcs {
    fn new(side: usize, cycle: Vec<Cell>, destination_index: usize) -> Self {
        let (mut depths, mut is_walkable) = (vec![None; side * side], vec![false; side * side]);
        for (index, cell) in cycle.iter().enumerate() {
            is_walkable[cell.row * side + cell.col] = true;
            depths[cell.row * side + cell.col] =
                (index == 0 || index > destination_index).then_some((cycle.len() - index) % cycle.len());
        }
        Self { side, walkable_count: cycle.len(), cycle, destination_index, depths, is_walkable }
    }

    fn iter_walkable_neighbors(&self, cell: Cell) -> impl Iterator<Item = usize> {
        Direction::ALL
            .into_iter()
            .filter_map(move |direction| cell.with_offset(direction, 1, self.side, self.side))
            .map(|neighbor| neighbor.row * self.side + neighbor.col)
            .filter(|&vertex| self.is_walkable[vertex])
    }

    /// Adds `cell` to the short arc if that creates no shortcut. Returns whether it is now part of that arc.
    fn add_short_cell(&mut self, cell: Cell) -> bool {
        let vertex = cell.row * self.side + cell.col;
        if !self.is_walkable[vertex] && self.walkable_count < MAX_WALKABLE_TILES {
            let iter_depths = || self.iter_walkable_neighbors(cell).map(|neighbor| self.depths[neighbor]);
            // `None`, a cell of the long arc, is the minimum.
            if let (Some(Some(min_depth)), Some(Some(max_depth))) = (iter_depths().min(), iter_depths().max())
                && max_depth <= min_depth + 2
            {
                (self.depths[vertex], self.is_walkable[vertex]) = (Some(min_depth + 1), true);
                self.walkable_count += 1;
            }
        }
        self.depths[vertex].is_some()
    }

    /// Connects more neighbours of the start to the short arc, so that a DFS seldom takes the long arc first.
    fn widen_start(&mut self) {
        const CLOCKWISE_OFFSETS: [(isize, isize); 8] =
            [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];
        let (start, side) = (self.cycle[0], self.side);
        let surrounding = CLOCKWISE_OFFSETS.map(|(row, col)| {
            let cell = Cell::new(start.row.checked_add_signed(row)?, start.col.checked_add_signed(col)?);
            (cell.row < side && cell.col < side).then_some(cell)
        });
        let first_index = surrounding.iter().position(|cell| cell.as_ref() == self.cycle.last()).unwrap_or(0);
        for rotation in [1, 7] {
            for step in 1..=4 {
                if !surrounding[(first_index + step * rotation) % 8]
                    .is_some_and(|cell| self.add_short_cell(cell))
                {
                    break;
                }
            }
        }
    }

    /// Whether a search that always heads for the destination takes the short arc.
    fn misleads_best_first_search(&self) -> bool {
        let (long_arc, short_arc) = self.cycle[1..].split_at(self.destination_index - 1);
        let get_max_distance = |arc: &[Cell]| arc.iter().map(|cell| cell.distance_to(short_arc[0])).max();
        get_max_distance(short_arc) < get_max_distance(long_arc)
    }

    /// Crops the grid to the walkable cells, unless a size was requested.
    fn build_input(&self, palette: &Palette, context: &mut GenerationContext) -> MapInput {
        let iter_kept_cells = || {
            (0..self.side * self.side)
                .filter(|&vertex| self.is_walkable[vertex] || !context.is_size_flexible)
                .map(|vertex| Cell::new(vertex / self.side, vertex % self.side))
        };
        let [rows, cols] = [|cell: Cell| cell.row, |cell: Cell| cell.col].map(|get_coordinate| {
            let iter_coordinates = || iter_kept_cells().map(get_coordinate);
            iter_coordinates().min().unwrap_or(0)..iter_coordinates().max().unwrap_or(0) + 1
        });
        let mut tiles = Vec::new();
        for cell in rows.clone().flat_map(|row| cols.clone().map(move |col| Cell::new(row, col))) {
            tiles.push(match cell.row * self.side + cell.col {
                vertex if !self.is_walkable[vertex] => Mountain,
                vertex if self.depths[vertex].is_some() => palette.short_arc,
                _ if cell == self.cycle[1] => palette.first_step,
                _ => context.choose_item(&palette.long_arc),
            });
        }
        let endpoints = [self.cycle[0], self.cycle[self.destination_index]]
            .map(|cell| Cell::new(cell.row - rows.start, cell.col - cols.start));
        let map = Map::new(cols.len(), tiles, endpoints, context.cost_table)
            .expect("the endpoints are two cells of the cycle");
        MapInput { order: context.order, ..MapInput::from_map(map) }
    }
}

/// Every choice of start and direction on `cycle` whose long arc leaves in `direction`, in random order.
fn list_rotations(cycle: &[Cell], direction: Direction, context: &mut GenerationContext) -> Vec<Vec<Cell>> {
    let length = cycle.len();
    let mut rotations: Vec<Vec<Cell>> = (0..length)
        .flat_map(|start| [(start, 1), (start, length - 1)])
        .filter(|&(start, stride)| cycle[start].direction_to(cycle[(start + stride) % length]) == direction)
        .map(|(start, stride)| (0..length).map(|index| cycle[(start + index * stride) % length]).collect())
        .collect();
    rotations.shuffle(&mut context.rng);
    rotations
}

/// Searches for a map of `layout` that defeats all of its fault models.
fn search_input(context: &mut GenerationContext, metric: Metric, layout: Layout) -> MapInput {
    let cost_table = context.cost_table;
    let get_cost = |tile| usize::from(cost_table.get_cost(tile, metric));
    let palette = Palette::new(layout, get_cost);
    let side = if context.is_size_flexible { MAX_GRID_SIDE } else { context.rows };
    let (length, start_degree) = match layout {
        Layout::Longest => (MAX_WALKABLE_TILES - 2, 3),
        Layout::CostlyStart => (2 * context.rng.random_range(24..=36), 4),
    };
    // Code in other languages has its own fixed order of directions, so each direction is used equally often.
    let direction = Direction::ALL[context.index % 4];
    let (mut hardest, mut candidate_count) = (None::<(usize, MapInput)>, 0);
    for cycle_index in 0.. {
        let cycle = generate_cycle(&mut context.rng, side, length);
        let is_fallback = cycle_index >= MAX_CYCLE_COUNT || !context.is_size_flexible;
        let is_long_arc_cheaper = |&step_count: &usize| {
            get_cost(palette.first_step) + (step_count - 2) * get_cost(palette.long_arc[0])
                < (cycle.len() - step_count - 1) * get_cost(palette.short_arc)
        };
        let destination_index = (2..cycle.len() - 1).rfind(is_long_arc_cheaper).unwrap_or(2);
        for rotation in list_rotations(&cycle, direction, context) {
            let mut arcs = Arcs::new(side, rotation, destination_index);
            arcs.widen_start();
            let has_required_shape = cycle.len() == length
                && arcs.iter_walkable_neighbors(arcs.cycle[0]).count() >= start_degree
                && arcs.misleads_best_first_search();
            if !has_required_shape && !is_fallback {
                continue;
            }
            // More cells beside the short arc keep more tiles in a student's queue at once.
            for _ in 0..side * side / 2 {
                arcs.add_short_cell(Cell::new(
                    context.rng.random_range(0..side),
                    context.rng.random_range(0..side),
                ));
            }
            let input = arcs.build_input(&palette, context);
            let survivor_count = count_surviving_models(&input, metric, layout);
            candidate_count += 1;
            let best = hardest
                .take()
                .filter(|(count, _)| *count <= survivor_count)
                .unwrap_or((survivor_count, input));
            if best.0 == 0 || candidate_count == MAX_CANDIDATE_COUNT || is_fallback {
                return best.1;
            }
            hardest = Some(best);
        }
    }
    unreachable!("every cycle has a step in each direction, so the first fallback returns")
}

fn count_surviving_models(input: &MapInput, metric: Metric, layout: Layout) -> usize {
    let Some(graph) = input.build_state_graph(metric) else { return usize::MAX };
    let survives = |&model: &FaultModel| {
        // A recursive DFS takes the first neighbour, and one with a stack the last. Passes have no ties.
        let tie_break_count = if matches!(model, FaultModel::RelaxationPasses { .. }) { 1 } else { 2 };
        [TieBreak::Listed, TieBreak::Reversed][..tie_break_count]
            .iter()
            .any(|&tie_break| !simulate_fault(&graph, model, tie_break).is_defeated)
    };
    layout.list_fault_models().filter(survives).count()
}

pub fn generate_long_route(context: &mut GenerationContext, metric: Metric, layout: Layout) -> MapInput {
    let is_swapped = context.index % LAYOUT_SWAP_INTERVAL == LAYOUT_SWAP_INTERVAL - 1;
    let is_longest = (layout == Layout::Longest) != is_swapped;
    search_input(context, metric, if is_longest { Layout::Longest } else { Layout::CostlyStart })
}

/// Asks for the route to a tile, with no waypoints, and through a neighbour of an endpoint.
pub fn generate_long_queries(context: &mut GenerationContext) -> MapInput {
    let layout = if context.index % 3 == 2 { Layout::CostlyStart } else { Layout::Longest };
    let input = search_input(context, Metric::Distance, layout);
    let (from, destination) = (input.map.get_start(), input.map.get_destination());
    let neighbors: Vec<Cell> = [from, destination]
        .into_iter()
        .flat_map(|endpoint| input.map.iter_neighbours(endpoint))
        .filter(|&cell| input.map.is_walkable(cell) && cell != from && cell != destination)
        .collect();
    let goals =
        [Goal::Tile(destination), Goal::Via(Vec::new()), Goal::Via(vec![context.choose_item(&neighbors)])];
    MapInput { queries: goals.map(|goal| Query { from, goal }).into(), ..input }
}
