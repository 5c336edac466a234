//! Tile types and their entry costs.

use super::cost::Metric;

/// A tile with any cost this high cannot be entered.
pub const IMPASSABLE: u8 = 100;

/// A kind of tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variant names are self-explanatory")]
pub enum Tile {
    Plain,
    Desert,
    Mountain,
    Facility,
    Metro,
    Ruin,
}

impl Tile {
    /// In the order of the cost table.
    pub const ALL: [Self; 6] =
        [Self::Plain, Self::Desert, Self::Mountain, Self::Facility, Self::Metro, Self::Ruin];

    /// The lowercase name, such as "plain".
    pub fn get_name(self) -> &'static str {
        ["plain", "desert", "mountain", "facility", "metro", "ruin"][self as usize]
    }

    /// The inverse of [`get_name`](Self::get_name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tile| tile.get_name() == name)
    }

    /// The letter that represents this tile in a map file.
    pub fn to_letter(self) -> char {
        ['p', 'd', 'm', 'f', 'M', 'r'][self as usize]
    }

    /// Parses a map letter. Case is ignored, except that `M` is the metro and `m` the mountain.
    pub fn from_letter(letter: char) -> Option<Self> {
        Some(match letter.to_ascii_lowercase() {
            _ if letter == 'M' => Self::Metro,
            'p' => Self::Plain,
            'd' => Self::Desert,
            'm' | 'x' => Self::Mountain,
            'f' | 's' | 'e' => Self::Facility,
            'r' | 'z' => Self::Ruin,
            _ => return None,
        })
    }
}

/// The entry cost of each tile, in integer units. The default is the assignment's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TileCostTable([[u8; 3]; 6]);

impl Default for TileCostTable {
    fn default() -> Self {
        Self([[3, 1, 0], [2, 6, 3], [IMPASSABLE; 3], [1, 2, 0], [1, 1, 2], [1, 3, 5]])
    }
}

impl TileCostTable {
    /// The cost in `metric` of entering `tile`.
    pub fn get_cost(&self, tile: Tile, metric: Metric) -> u8 {
        self.0[tile as usize][metric as usize]
    }

    /// A copy in which `tile` has `costs` (distance, time, damage). `None` if `tile` is the mountain, the
    /// distance or time is 0, or any cost reaches [`IMPASSABLE`].
    pub fn with_costs(mut self, tile: Tile, costs: [u32; 3]) -> Option<Self> {
        self.0[tile as usize] = costs.map(|cost| cost as u8);
        let is_walkable = tile != Tile::Mountain && costs.iter().all(|&cost| cost < IMPASSABLE.into());
        (is_walkable && costs[0] > 0 && costs[1] > 0).then_some(self)
    }
}
