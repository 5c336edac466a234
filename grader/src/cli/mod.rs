//! The command line: arguments in, text and an exit code out. Each command has a file.

mod attempts;
mod audit;
mod autograde;
mod check_push;
mod clone;
mod common_args;
mod coverage;
mod doctor;
mod exit;
mod export;
mod generate;
mod grade;
mod gradebook;
mod init;
mod merge;
mod new;
mod progress;
mod replay;
mod report;
mod show;
mod solve;
mod status_label;
mod summary;
mod variation;

use crate::support::log::install_logger;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use common_args::format_assignment_names;
use exit::ExitStatus;
use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

#[derive(Parser)]
#[command(
    name = "grader",
    version,
    about = format!("Grades path-finding code for {}, or for an assignment of your own", format_assignment_names()),
    args_conflicts_with_subcommands = true,
    after_help = include_str!("examples.txt")
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    grade_args: grade::GradeArgs,
    /// Log each step to stderr
    #[arg(long = "verbose", global = true, display_order = usize::MAX)]
    is_verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Run one .dat case, with all that the code prints
    Replay(replay::ReplayArgs),
    /// Write a case as a page, with your route beside the reference
    Show(show::ShowArgs),
    /// Draw the reference answer to a .dat file
    Solve(solve::SolveArgs),
    /// Write .dat files: the fixtures, or cases of your choice
    Generate(generate::GenerateArgs),
    /// Check sample submissions against their expect.toml, and measure a custom assignment's suite
    Audit(audit::AuditArgs),
    /// Rewrite the reports from stored results, with the adjustments applied
    Report(report::ReportArgs),
    /// List a student's attempts, choose the one that counts, or withdraw one
    Attempts(attempts::AttemptsArgs),
    /// Write a filled-in copy of a platform's gradebook
    Gradebook(gradebook::GradebookArgs),
    /// Join the shards of a class that was graded with --shard
    Merge(merge::MergeArgs),
    /// Write feedback, sources, a starter kit or a platform's bundle
    #[command(subcommand)]
    Export(export::ExportCommand),
    /// Grade one submission and print the result in a platform's format, as its bundle does
    Autograde(autograde::AutogradeArgs),
    /// Grade the current directory on the public cases and print GitHub's annotations, as the on-push exports do
    CheckPush(check_push::CheckPushArgs),
    /// Clone the repositories in a roster into a class directory
    Clone(clone::CloneArgs),
    /// Write a custom assignment to edit, from an example
    New(new::NewArgs),
    /// Write a grader.toml that describes every setting
    Init(init::InitArgs),
    /// List the toolchains and sandbox layers that work on this machine
    Doctor(doctor::DoctorArgs),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn parse_command_line() -> CommandLine {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    // After any option, clap reads a command's name as a PATH to grade, so a leading `--verbose` is parsed here.
    let has_leading_verbose = arguments.get(1).is_some_and(|argument| argument == "--verbose");
    if has_leading_verbose {
        arguments.remove(1);
    }
    let mut command_line = CommandLine::parse_from(arguments);
    command_line.is_verbose |= has_leading_verbose;
    command_line
}

fn run_command(command_line: CommandLine) -> Result<ExitStatus> {
    match command_line.command {
        None => grade::run_command(command_line.grade_args),
        Some(Command::Solve(args)) => solve::run_command(&args),
        Some(Command::Generate(args)) => generate::run_command(&args),
        Some(Command::Audit(args)) => audit::run_command(&args),
        Some(Command::Replay(args)) => replay::run_command(&args),
        Some(Command::Show(args)) => show::run_command(&args),
        Some(Command::Report(args)) => report::run_command(&args),
        Some(Command::Attempts(args)) => attempts::run_command(&args),
        Some(Command::Gradebook(args)) => gradebook::run_command(&args),
        Some(Command::Merge(args)) => merge::run_command(&args),
        Some(Command::Export(command)) => export::run_command(&command),
        Some(Command::Autograde(args)) => autograde::run_command(&args),
        Some(Command::CheckPush(args)) => check_push::run_command(&args),
        Some(Command::Clone(args)) => clone::run_command(&args),
        Some(Command::New(args)) => new::run_command(&args),
        Some(Command::Init(args)) => init::run_command(&args),
        Some(Command::Doctor(args)) => doctor::run_command(&args),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "grader", &mut script);
            std::io::stdout().write_all(&script)?;
            Ok(ExitStatus::Success)
        }
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    exit::install_panic_hook();
    let status = exit::run_to_exit_status(|| {
        let command_line = parse_command_line();
        install_logger(command_line.is_verbose);
        tracing::debug!(version = env!("CARGO_PKG_VERSION"), os = std::env::consts::OS, "starting");
        run_command(command_line)
    });
    ExitCode::from(status as u8)
}
