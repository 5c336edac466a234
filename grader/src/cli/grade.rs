//! `grader` and `grader --all`.

use super::common_args::{ConfigArgs, ExecutionArgs, format_assignment_help};
use super::exit::ExitStatus;
use super::progress::TerminalProgress;
use super::summary::print_summary;
use crate::intake::Layout;
use crate::model::submission_time::SubmissionTime;
use crate::pipeline::grading::{AttemptRequest, GradingRequest, run_grading};
use crate::pipeline::stored_results::DEFAULT_OUTPUT_DIRECTORY;
use crate::suite::Scope;
use anyhow::Result;
use clap::builder::NonEmptyStringValueParser;
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct GradeArgs {
    /// A file, a submission, a class directory or a zip [default: `submissions` in grader.toml, else .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Run every check, not only the quick ones
    #[arg(long = "all")]
    should_run_all: bool,
    /// The output directory, for the results and reports
    #[arg(long = "out", value_name = "DIR", default_value = DEFAULT_OUTPUT_DIRECTORY)]
    output_directory: PathBuf,
    /// The seed of the generated cases [default: `seed` in grader.toml, else a class's own, else 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "NAME", help = format_assignment_help("Look for only this assignment", "detected from the file names"))]
    assignment: Option<String>,
    /// Run only this check, or this level (l4); may be repeated
    #[arg(long = "check", value_name = "NAME", value_delimiter = ',')]
    checks: Vec<String>,
    /// Grade on these .dat files instead of the generated cases
    #[arg(long = "cases", value_name = "DIR")]
    case_files: Option<PathBuf>,
    /// Take each PATH as one submission
    #[arg(long = "one", conflicts_with = "is_class")]
    is_single_submission: bool,
    /// Take each entry in each PATH as a submission
    #[arg(long = "class")]
    is_class: bool,
    /// Record one submission as this student's attempt that counts
    #[arg(long = "id", value_name = "ID", conflicts_with_all = ["is_class", "shard"], value_parser = NonEmptyStringValueParser::new())]
    student_id: Option<String>,
    /// Mark that attempt as late
    #[arg(long = "late", requires = "student_id")]
    is_late: bool,
    /// When that attempt was submitted, such as "2027-03-14 09:30" in the deadline's time zone
    #[arg(long, value_name = "TIME", requires = "student_id", conflicts_with = "is_late")]
    submitted_at: Option<SubmissionTime>,
    /// Add that student to the class, who is not in it yet
    #[arg(long = "new", requires = "student_id")]
    is_new_student: bool,
    /// A CSV file with the columns `folder` and `id`
    #[arg(long = "roster", value_name = "FILE")]
    roster_file: Option<PathBuf>,
    /// Ignore cached grades
    #[arg(long = "no-cache")]
    should_ignore_cache: bool,
    /// Exit with 1 unless every submission has at least this final score
    #[arg(long, value_name = "N")]
    min_score: Option<f64>,
    /// Grade shard K of N of the class; `grader merge` joins the shards
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<(u32, u32)>,
    /// List the final scores that differ from these earlier results
    #[arg(long = "baseline", value_name = "OLD.json")]
    baseline_file: Option<PathBuf>,
    /// Show names on the scoreboard, not pseudonyms
    #[arg(long = "names")]
    should_show_names: bool,
    #[command(flatten)]
    execution: ExecutionArgs,
    #[command(flatten)]
    config: ConfigArgs,
}

impl GradeArgs {
    fn into_request(self) -> GradingRequest {
        let Self { is_late, submitted_at, is_new_student, .. } = self;
        GradingRequest {
            paths: self.paths,
            layout: self
                .is_single_submission
                .then_some(Layout::SingleSubmission)
                .or(self.is_class.then_some(Layout::Class)),
            output_directory: self.output_directory,
            scope: Scope { all: self.should_run_all, checks: self.checks, case_files: self.case_files },
            seed: self.seed,
            attempt: self.student_id.map(|student_id| AttemptRequest {
                student_id,
                is_late,
                submitted_at,
                is_new_student,
            }),
            roster_file: self.roster_file,
            shard: self.shard,
            baseline_file: self.baseline_file,
            should_ignore_cache: self.should_ignore_cache,
            should_show_names: self.should_show_names,
            execution: self.execution.to_options(),
        }
    }
}

fn parse_shard(text: &str) -> Result<(u32, u32), &'static str> {
    let shard =
        text.split_once('/').and_then(|(number, count)| Some((number.parse().ok()?, count.parse().ok()?)));
    shard.filter(|&(number, count)| (1..=count).contains(&number)).ok_or("expected K/N, with K from 1 to N")
}

pub fn run_command(args: GradeArgs) -> Result<ExitStatus> {
    let config = args.config.load_config(args.assignment.as_deref())?;
    let min_score = args.min_score;
    let request = args.into_request();
    let outcome = run_grading(&request, config, &TerminalProgress::new())?;
    print_summary(&outcome, request.baseline_file.as_deref());
    Ok(if outcome.has_ungraded_submission {
        ExitStatus::NotGraded
    } else {
        ExitStatus::from_condition(min_score.is_none_or(|min_score| outcome.meets_min_score(min_score)))
    })
}
