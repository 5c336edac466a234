//! Packages for other machines: the starter kit for students, and the bundles for autograder platforms.

pub mod annotations;
mod binary;
pub mod bundle;
pub mod classroom50;
mod ed;
pub mod examples;
mod gradescope;
pub mod kit;
mod package;
mod platform;
mod portable;
pub mod push_bundle;
pub mod reply;
mod starter;

pub use binary::Binary;
pub use platform::Platform;
