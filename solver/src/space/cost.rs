//! The cost of a move or a path.

use super::SearchError;
use std::fmt;
use std::ops::Add;

/// Every integer below this bound is exact as an `f64`, so searches add all costs as `f64`.
pub(super) const EXACT_INTEGER_BOUND: f64 = (1_u64 << 53) as f64;

/// Covers the rounding error of adding a million floats in a different order.
const RELATIVE_TOLERANCE: f64 = 1e-9;

/// An integer or a floating-point cost. A sum is an integer if all of its terms are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cost {
    /// Compared exactly.
    Integer(i64),
    /// Compared within a relative tolerance of 10⁻⁹.
    Float(f64),
}

impl Cost {
    /// The cost of a path with no moves.
    pub const ZERO: Self = Self::Integer(0);

    /// Converts the cost to a float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// Tests whether this cost is greater than `optimum` by more than rounding error.
    pub fn exceeds(self, optimum: Self) -> bool {
        match (self, optimum) {
            (Self::Integer(cost), Self::Integer(optimum)) => cost > optimum,
            _ => self.to_f64() > optimum.to_f64() * (1.0 + RELATIVE_TOLERANCE),
        }
    }

    pub(super) fn validate<E>(self) -> Result<f64, SearchError<E>> {
        let value = self.to_f64();
        if value.is_finite() && value >= 0.0 { Ok(value.abs()) } else { Err(SearchError::InvalidCost(self)) }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => Self::Integer(left.saturating_add(right)),
            _ => Self::Float(self.to_f64() + other.to_f64()),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => value.fmt(formatter),
            Self::Float(value) => value.fmt(formatter),
        }
    }
}
