//! Exact fixed-point costs.

use std::fmt;
use std::ops::Add;

/// A distance, a time or a damage, in fifths: a metro ride takes a fifth of a unit of time for each tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost(pub u64);

impl Cost {
    /// The cost of an integer number of `units`.
    pub const fn from_integer(units: u32) -> Self {
        Self(units as u64 * 5)
    }

    /// In units.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / 5.0
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

/// A quantity by which routes are measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the variant names are self-explanatory")]
pub enum Metric {
    Distance,
    Time,
    Damage,
}

impl Metric {
    /// In the order of the cost table.
    pub const ALL: [Self; 3] = [Self::Distance, Self::Time, Self::Damage];
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["distance", "time", "damage"][*self as usize])
    }
}
