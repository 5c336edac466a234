//! Seeded case generators, shrink candidates, and the `.dat` formats.

pub mod dat;
pub mod derive;
pub mod encoding;
pub mod house;
pub mod maze;
mod seed;

pub use seed::{Family, Seed};
