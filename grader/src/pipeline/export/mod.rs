//! The steps of each export.

pub mod bundle;
pub mod feedback;
pub mod gradebook;
pub mod sources;
