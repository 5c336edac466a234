//! Grades path-finding code. The product is the `grader` binary, which calls [`main`].
//!
//! The modules are layers: each imports only those declared above it, as `tests/layers.rs` asserts.

mod support;

mod model;

mod protocol;

mod sandbox;

mod assignment;

mod config;

mod intake;

mod suite;

mod build;

mod run;

mod grade;

mod gradebook;

mod store;

mod report;

mod platforms;

mod pipeline;

mod cli;

pub use cli::main;
#[doc(hidden)]
pub use suite::make_suite;

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
