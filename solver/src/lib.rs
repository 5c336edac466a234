//! The rules of the assignments, their reference algorithms, and the replay of answers.
//!
//! This crate uses no files, processes or randomness.

mod cell;
pub mod graph;
pub mod map;
pub mod maze;
pub mod space;

pub use cell::{Cell, Direction};
