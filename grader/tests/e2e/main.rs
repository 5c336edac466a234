//! Black-box tests of the `grader` binary: each creates a workspace, runs a command in it, and checks the
//! output.
#![allow(clippy::unwrap_used)]

mod mutations;
#[cfg(target_os = "linux")]
mod processes;
#[cfg(target_os = "linux")]
mod sandbox_fixture;
mod support;

#[cfg(target_os = "linux")]
mod adapters;
mod attempts;
mod audit;
mod bad_rules;
mod cache;
mod case_files;
mod command_line;
#[cfg(target_os = "linux")]
mod compiled_submissions;
#[cfg(target_os = "linux")]
mod confinement;
mod custom_assignments;
mod deadlines;
mod downloads;
#[cfg(target_os = "linux")]
mod durability;
#[cfg(target_os = "linux")]
mod endless_loops;
mod environment;
mod explanations;
#[cfg(target_os = "linux")]
mod fallbacks;
mod final_scores;
#[cfg(target_os = "linux")]
mod forgery;
mod gradebook;
mod grading;
mod intake;
mod intake_isolation;
mod intake_text;
mod languages;
mod output_directory;
mod packaging;
mod platform_exchange;
mod platforms;
mod python_submissions;
mod reports;
mod safe_house;
mod scoreboard;
mod seeds;
mod settings;
mod shards;
mod stored;
mod term;
mod terminal_output;
mod timing;
mod upload_formats;
