//! Shrink candidates for a map input. The caller filters out those that are not scorable.

use super::health::list_boundary_healths;
use super::map_input::MapInput;
use super::shuffle::ShuffleSeed;
use solver::Cell;
use solver::map::{Map, Tile};

/// Larger maps only lose large chunks: one candidate per row and column would be too many.
const MAX_TILES_FOR_FULL_SHRINK: usize = 400;

/// Copies of `items` with one chunk removed: halves, then quarters, down to single items; later chunks first.
pub(super) fn iter_chunk_removals<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let lengths =
        std::iter::successors(Some(items.len().div_ceil(2)), |&length| (length > 1).then_some(length / 2));
    lengths.filter(|&length| length > 0).flat_map(move |length| {
        let starts = (0..items.len()).step_by(length).rev();
        starts.map(move |start| [&items[..start], &items[items.len().min(start + length)..]].concat())
    })
}

impl MapInput {
    /// Shrink candidates with fewer tiles, stops or shuffles, largest reduction first.
    pub fn generate_shrink_candidates(&self) -> impl Iterator<Item = Self> {
        let unshuffled =
            [Self { ids: ShuffleSeed(0), ..self.clone() }, Self { order: ShuffleSeed(0), ..self.clone() }];
        let fewer_queries = iter_chunk_removals(&self.queries)
            .filter(|queries| !queries.is_empty())
            .map(|queries| Self { queries, ..self.clone() });
        let fewer_waypoints =
            iter_chunk_removals(&self.waypoints).map(|waypoints| Self { waypoints, ..self.clone() });
        let is_small = self.map.get_tiles().len() <= MAX_TILES_FOR_FULL_SHRINK;
        let cropped = [(true, self.map.row_count()), (false, self.map.column_count())].into_iter().flat_map(
            move |(removes_rows, count)| {
                let retained: Vec<Vec<usize>> = iter_chunk_removals(&(0..count).collect::<Vec<_>>())
                    .take(if is_small { usize::MAX } else { 6 })
                    .collect();
                retained.into_iter().filter_map(move |retained| self.retain_lines(removes_rows, &retained))
            },
        );
        let edited = fewer_waypoints.chain(cropped).flat_map(Self::expand_health_values);
        unshuffled.into_iter().filter(move |input| input != self).chain(fewer_queries).chain(edited)
    }

    /// A copy with every mountain replaced by a plain.
    pub fn without_mountains(&self) -> Self {
        let tiles =
            self.map.get_tiles().iter().map(|&tile| if tile == Tile::Mountain { Tile::Plain } else { tile });
        let map = Map::new(
            self.map.column_count(),
            tiles.collect(),
            [self.map.get_start(), self.map.get_destination()],
            self.map.get_cost_table(),
        );
        Self { map: map.unwrap_or_else(|_| self.map.clone()), ..self.clone() }
    }

    /// One copy per boundary health: an edit changes the hull, so the old health may no longer be binding.
    fn expand_health_values(self) -> Vec<Self> {
        match self.health.and_then(|_| self.compute_hull()) {
            Some(hull) => list_boundary_healths(&hull)
                .into_iter()
                .map(|health| Self { health: Some(health), ..self.clone() })
                .collect(),
            None => vec![self],
        }
    }

    /// Keeps only the `retained` rows or columns. A reference to a removed line moves to the next retained
    /// one.
    fn retain_lines(&self, removes_rows: bool, retained: &[usize]) -> Option<Self> {
        let (old, last) = (&self.map, retained.len().checked_sub(1)?);
        let remap_index = |index: usize| retained.partition_point(|&line| line < index).min(last);
        let remap_cell = |Cell { row, col }| {
            if removes_rows { Cell::new(remap_index(row), col) } else { Cell::new(row, remap_index(col)) }
        };
        let is_retained =
            |cell: Cell| retained.binary_search(if removes_rows { &cell.row } else { &cell.col }).is_ok();
        let tiles = old
            .get_tiles()
            .iter()
            .enumerate()
            .filter(|&(index, _)| is_retained(old.to_cell(index)))
            .map(|(_, &tile)| tile);
        let cols = if removes_rows { old.column_count() } else { retained.len() };
        let map = Map::new(
            cols,
            tiles.collect(),
            [old.get_start(), old.get_destination()].map(remap_cell),
            old.get_cost_table(),
        )
        .ok()?;
        let mut input = Self { map: map.clone(), ..self.clone() };
        let is_walkable = input.iter_referenced_cells_mut().all(|cell| {
            *cell = remap_cell(*cell);
            map.is_walkable(*cell)
        });
        (is_walkable && map.get_ride().is_some() == old.get_ride().is_some()).then_some(input)
    }
}
