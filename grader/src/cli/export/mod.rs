//! `grader export`.

mod bundle;
mod feedback;
mod push_bundle;
mod sources;
mod starter;

use super::exit::ExitStatus;
use crate::platforms::Platform;
use crate::platforms::push_bundle::PushPlatform;
use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum ExportCommand {
    /// Zip each student's report, for upload to Moodle or Canvas
    Feedback(feedback::FeedbackArgs),
    /// Write one directory of sources for each student, for JPlag or MOSS
    Sources(sources::SourcesArgs),
    /// Write the starter kit for students
    Starter(starter::StarterArgs),
    /// Write a Gradescope autograder
    Gradescope(bundle::BundleArgs),
    /// Write a marking script for Ed
    Ed(bundle::BundleArgs),
    /// Write a GitHub Actions workflow that runs the public cases on each push
    Github(push_bundle::PushBundleArgs),
    /// Write a Classroom 50 autograder that runs the public cases
    Classroom50(push_bundle::PushBundleArgs),
}

pub fn run_command(command: &ExportCommand) -> Result<ExitStatus> {
    match command {
        ExportCommand::Feedback(args) => feedback::run_command(args),
        ExportCommand::Sources(args) => sources::run_command(args),
        ExportCommand::Starter(args) => starter::run_command(args),
        ExportCommand::Gradescope(args) => bundle::run_command(Platform::Gradescope, args),
        ExportCommand::Ed(args) => bundle::run_command(Platform::Ed, args),
        ExportCommand::Github(args) => push_bundle::run_command(PushPlatform::Github, args),
        ExportCommand::Classroom50(args) => push_bundle::run_command(PushPlatform::Classroom50, args),
    }
}
