//! Inputs on which LARAC needs many iterations.
//!
//! The map is a chain of rings, each a choice between two lanes, and waypoints make a route cross the later
//! rings up to nine times. Each ring is one segment of the convex hull, so the search needs no graph.

use super::health::{assign_scorable_health, generate_binding};
use super::map_input::MapInput;
use super::terrain::GenerationContext;
use rand::RngExt;
use rand::seq::SliceRandom;
use solver::Cell;
use solver::map::Tile::{self, Desert, Facility, Mountain, Plain, Ruin};
use solver::map::{Cost, Map, Metric, TileCostTable};

const RING_COUNT: usize = 8;
/// Each reversal is two waypoints: one after the last ring, and one before an earlier ring.
const REVERSAL_COUNT: usize = 4;
const MAX_LANE_LENGTH: usize = 8;
/// A ring has two lanes, two corners and one tile before it. This keeps a map within 90 walkable tiles.
const MAX_TOTAL_LANE_LENGTH: usize = (90 - 3 * RING_COUNT - (REVERSAL_COUNT + 1)) / 2;
const ROW_COUNT: usize = 4;
/// Bounds the search, since a custom cost table may admit no hard case.
const MAX_STEP_COUNT: usize = 5000;
/// The largest relative loss of fitness that a step may accept.
const MAX_FITNESS_LOSS: f64 = 0.06;
const TARGET_ITERATION_COUNT: u32 = 7;
/// The lanes and reversals of chains that reach the target with the default costs. Annealing takes hundreds
/// of thousands of steps to find one, which is too slow for a student's run.
const INITIAL_CHAINS: [(&str, [usize; REVERSAL_COUNT]); 6] = [
    ("ppdp/rddr fdd/ppr dpp/rdd r/p pdrfpr/pfdpdp rrrr/ppdf dfp/drr fffdd/drrrr", [3, 5, 6, 6]),
    ("ddrr/dppp rdf/fpp p/d prpdp/prrff drrrrr/fffffp ppdp/rdrf rdrp/drpd r/p", [2, 3, 3, 4]),
    ("rrfp/rppp drfpd/fpppd frrd/pppf p/r d/p rdrrrr/dfpprd rrrrd/prrff fpp/rdr", [3, 4, 5, 6]),
    ("fppp/rfrd pdpddf/ddrfdd d/p fpppdf/rrrrrd ffdfdf/rrdrrr rrr/rdp r/p ddd/prr", [2, 3, 3, 5]),
    ("rfrdr/rppfp pfpdrr/rfdrrd d/p d/r ddrfd/ffrrr pdppr/rfrdr pffffp/rrdddr r/p", [2, 3, 3, 4]),
    ("ddr/dpp r/p p/d dpdpp/frrfp pfdd/dfrr fpfpffpf/ddrdrrpr rfrff/pffpp ddf/rrf", [2, 3, 4, 6]),
];

#[derive(Clone, Copy)]
struct Ring {
    /// 1, or from 3 up: lanes of two tiles would touch.
    lane_length: usize,
    lanes: [[Tile; MAX_LANE_LENGTH]; 2],
}

#[derive(Clone, Copy)]
struct Chain {
    rings: [Ring; RING_COUNT],
    /// The first ring that each reversal crosses again. Never 0, and the first and last differ.
    reversals: [usize; REVERSAL_COUNT],
}

/// The distance that taking a ring's safer lane adds, and the damage that it avoids.
#[derive(Clone, Copy, Default)]
struct Segment {
    distance: i64,
    damage: i64,
}

/// How hard a chain is.
#[derive(Clone, Copy, Default)]
struct Difficulty {
    /// The most iterations that a scorable health needs.
    iteration_count: u32,
    /// The index of the hull corner that is the answer under that health.
    corner_index: usize,
    /// The sum of 3 to the power of each corner's iteration count, which rewards partial progress.
    weight: f64,
}

impl Difficulty {
    /// Adds the corners between `segments`, the first of which starts at corner `offset`.
    fn add_corners(&mut self, segments: &[Segment], offset: usize, iteration_count: u32) {
        let (distance, damage) =
            segments.iter().fold((0, 0), |sum, segment| (sum.0 + segment.distance, sum.1 + segment.damage));
        let get_excess = |segment: &Segment| segment.distance * damage - distance * segment.damage;
        let split = segments.partition_point(|segment| get_excess(segment) < 0);
        // If a segment is parallel to the chord, the iteration count depends on ties.
        if split == 0 || get_excess(&segments[split]) == 0 {
            return;
        }
        self.weight += f64::from(3_u32.pow(iteration_count));
        let last = segments[split - 1];
        let is_scorable =
            last.damage > 1 && last.distance % (last.damage >> last.damage.trailing_zeros()) == 0;
        if is_scorable && iteration_count > self.iteration_count {
            (self.iteration_count, self.corner_index) = (iteration_count, offset + split);
        }
        self.add_corners(&segments[..split], offset, iteration_count + 1);
        self.add_corners(&segments[split..], offset + split, iteration_count + 1);
    }

    /// Uses no transcendental function, so that it is the same on every platform.
    fn compute_fitness(self) -> f64 {
        self.weight + f64::from(3_u32.pow(self.iteration_count))
    }
}

impl Chain {
    /// Parses an entry of `INITIAL_CHAINS`, and shuffles each lane, which keeps its costs.
    fn create_initial(context: &mut GenerationContext) -> Self {
        let (text, reversals) = INITIAL_CHAINS[context.index % INITIAL_CHAINS.len()];
        let mut rings = [Ring { lane_length: 1, lanes: [[Facility; MAX_LANE_LENGTH]; 2] }; RING_COUNT];
        for (ring, ring_text) in rings.iter_mut().zip(text.split(' ')) {
            for (lane, letters) in ring.lanes.iter_mut().zip(ring_text.split('/')) {
                ring.lane_length = letters.len();
                lane.iter_mut()
                    .zip(letters.chars().filter_map(Tile::from_letter))
                    .for_each(|(slot, tile)| *slot = tile);
                lane[..letters.len()].shuffle(&mut context.rng);
            }
            ring.lanes.shuffle(&mut context.rng);
        }
        Self { rings, reversals }
    }

    fn evaluate_difficulty(&self, cost_table: &TileCostTable) -> Difficulty {
        let mut segments = Vec::with_capacity(RING_COUNT);
        for (index, Ring { lane_length, lanes }) in self.rings.iter().enumerate() {
            let crossing_count =
                1 + 2 * self.reversals.iter().filter(|&&first| first <= index).count() as i64;
            let [distance, damage] = [Metric::Distance, Metric::Damage].map(|metric| {
                let get_cost = |tile| i64::from(cost_table.get_cost(tile, metric));
                (0..*lane_length).map(|step| get_cost(lanes[0][step]) - get_cost(lanes[1][step])).sum::<i64>()
                    * crossing_count
            });
            if distance * damage < 0 {
                segments.push(Segment { distance: distance.abs(), damage: damage.abs() });
            } else if (distance == 0) != (damage == 0) {
                // The lanes tie in one of LARAC's first two searches.
                return Difficulty::default();
            }
        }
        segments.sort_unstable_by(|a, b| (a.distance * b.damage).cmp(&(b.distance * a.damage)));
        segments.dedup_by(|next, kept| {
            let is_collinear = next.distance * kept.damage == kept.distance * next.damage;
            if is_collinear {
                *kept =
                    Segment { distance: kept.distance + next.distance, damage: kept.damage + next.damage };
            }
            is_collinear
        });
        let mut difficulty = Difficulty::default();
        difficulty.add_corners(&segments, 0, 1);
        difficulty
    }

    fn mutate_randomly(mut self, context: &mut GenerationContext) -> Self {
        let index = context.rng.random_range(0..RING_COUNT);
        let total_length: usize = self.rings.iter().map(|ring| ring.lane_length).sum();
        let ring = &mut self.rings[index];
        match context.rng.random_range(0..10) {
            0 => {
                let mut reversals = self.reversals;
                reversals[index % REVERSAL_COUNT] = context.rng.random_range(1..RING_COUNT);
                // At most three waypoints fit between two rings.
                if reversals[0] != reversals[REVERSAL_COUNT - 1] {
                    self.reversals = reversals;
                }
            }
            1 => self.rings.swap(index, context.rng.random_range(0..RING_COUNT)),
            kind => {
                let length = context.choose_item(&[1, 3, 4, 5, 6, MAX_LANE_LENGTH]);
                if kind < 4 && total_length - ring.lane_length + length <= MAX_TOTAL_LANE_LENGTH {
                    ring.lane_length = length;
                }
                for _ in 0..1 + kind % 3 {
                    ring.lanes[context.rng.random_range(0..2)]
                        [context.rng.random_range(0..ring.lane_length)] =
                        context.choose_item(&[Plain, Desert, Facility, Ruin]);
                }
            }
        }
        self
    }

    /// Lays the rings out from left to right, each between two opposite corners of a rectangle.
    fn build_input(&self, cost_table: TileCostTable) -> MapInput {
        let (mut placed, mut cell) = (Vec::new(), Cell::new(0, 0));
        // For each ring: the previous ring's exit, the tile between the two, and its own entry.
        let mut approaches = Vec::new();
        for Ring { lane_length, lanes } in self.rings {
            let entry = Cell::new(cell.row, cell.col + 1);
            approaches.push([Cell::new(cell.row, cell.col.saturating_sub(1)), cell, entry]);
            let (height, width) = if lane_length == 1 { (1, 1) } else { (2, lane_length - 1) };
            let get_cell = |vertical: usize, horizontal: usize| {
                let row =
                    if entry.row + height < ROW_COUNT { entry.row + vertical } else { entry.row - vertical };
                Cell::new(row, entry.col + horizontal)
            };
            for step in 1..=lane_length {
                placed.push((get_cell(step.saturating_sub(width), step.min(width)), lanes[0][step - 1]));
                placed.push((get_cell(step.min(height), step.saturating_sub(height)), lanes[1][step - 1]));
            }
            placed.extend([cell, entry, get_cell(height, width)].map(|junction| (junction, Facility)));
            cell = get_cell(height, width + 1);
        }
        let tail: Vec<Cell> = (0..=REVERSAL_COUNT).map(|step| Cell::new(cell.row, cell.col + step)).collect();
        placed.extend(tail.iter().map(|&cell| (cell, Facility)));
        let column_count = cell.col + tail.len();
        let mut tiles = vec![Mountain; ROW_COUNT * column_count];
        placed.into_iter().for_each(|(cell, tile)| tiles[cell.row * column_count + cell.col] = tile);
        let map = Map::new(column_count, tiles, [Cell::new(0, 0), tail[REVERSAL_COUNT]], cost_table)
            .expect("the endpoints are at opposite ends of the chain");
        let waypoints =
            (0..REVERSAL_COUNT).flat_map(|index| [tail[index], approaches[self.reversals[index]][index % 3]]);
        MapInput { waypoints: waypoints.collect(), ..MapInput::from_map(map) }
    }
}

/// Adapts an initial chain to the cost table by simulated annealing. A requested size gets an ordinary binding case.
pub fn generate_many_rounds(context: &mut GenerationContext) -> MapInput {
    if !context.is_size_flexible {
        return generate_binding(context);
    }
    let initial = Chain::create_initial(context);
    let mut hardest = (initial, initial.evaluate_difficulty(&context.cost_table));
    let mut current = (initial, hardest.1.compute_fitness());
    for _ in 0..MAX_STEP_COUNT {
        if hardest.1.iteration_count >= TARGET_ITERATION_COUNT {
            break;
        }
        let chain = current.0.mutate_randomly(context);
        let difficulty = chain.evaluate_difficulty(&context.cost_table);
        if difficulty.iteration_count > hardest.1.iteration_count {
            hardest = (chain, difficulty);
        }
        let fitness = difficulty.compute_fitness();
        let noise: f64 = context.rng.random();
        if fitness >= current.1 * (1.0 - MAX_FITNESS_LOSS * noise * noise) {
            current = (chain, fitness);
        }
    }
    let (input, Difficulty { corner_index, .. }) = (hardest.0.build_input(context.cost_table), hardest.1);
    match input.compute_hull().filter(|_| corner_index > 0) {
        Some(hull) => {
            let damage = Cost(hull.get_vertices()[corner_index].resource).to_f64() as u32;
            MapInput { health: Some(damage + 1), ..input }
        }
        None => assign_scorable_health(input, context),
    }
}
