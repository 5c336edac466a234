//! The sheets that staff keep: the roster, adjustments and gradebooks.

pub mod adjustments;
pub mod export;
pub mod late;
pub mod number;
pub mod roster;
pub mod sheet;
mod worksheet_timing;
