//! `grader replay`.

use super::common_args::{AssignmentConfigArgs, SubmissionArgs};
use super::exit::ExitStatus;
use crate::assignment::SharedCase;
use crate::pipeline::case_runner::{ReplayOutcome, replay_case_file};
use crate::report::terminal;
use crate::run::CaseOutcome;
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::text::truncate_chars;
use anyhow::Result;
use std::path::PathBuf;

const MAX_ANSWER_CHARS: usize = 2000;

#[derive(clap::Args)]
#[group(skip)]
pub struct ReplayArgs {
    /// A .dat file
    #[arg(value_name = "CASE")]
    case_file: PathBuf,
    /// Run this case first, in the same process, to reproduce the state that it leaves
    #[arg(long = "after", value_name = "FILE")]
    preceding_file: Option<PathBuf>,
    #[command(flatten)]
    submission: SubmissionArgs,
    #[command(flatten)]
    config: AssignmentConfigArgs,
}

pub fn run_command(args: &ReplayArgs) -> Result<ExitStatus> {
    let config = args.config.load_config()?;
    let ReplayOutcome { cases, case_outcomes } = replay_case_file(
        &args.case_file,
        args.preceding_file.as_deref(),
        &args.submission.to_request(),
        config,
    )?;
    let mut buffer = ConsoleBuffer::default();
    let status = match case_outcomes {
        Ok(outcomes) => {
            for (case, outcome) in
                cases.iter().zip(outcomes).filter_map(|(case, outcome)| Some((case, outcome?)))
            {
                write_case_outcome(&mut buffer, case, &outcome, cases.len() > 1);
            }
            ExitStatus::Success
        }
        Err(failure) => {
            terminal::write_problem(&mut buffer, failure.status, &failure.message);
            ExitStatus::from_run_failure(&failure)
        }
    };
    buffer.print();
    Ok(status)
}

fn write_case_outcome(
    buffer: &mut ConsoleBuffer,
    case: &SharedCase,
    outcome: &CaseOutcome,
    is_one_of_several: bool,
) {
    let check_suffix =
        if is_one_of_several { format!(", as {}", case.get_check_name()) } else { String::new() };
    buffer.push_line(TextStyle::Bold, format!("{}{check_suffix}:", case.format_label()));
    // The details of many passing cases would hide a failure among them.
    let should_show_details = !is_one_of_several || outcome.error.is_some();
    if should_show_details {
        buffer.push_block("      ", &case.render_text());
    }
    terminal::write_captured_output(buffer, &outcome.output, usize::MAX);
    let answer = outcome.answer.as_ref().map(|answer| case.decode_answer(answer));
    if let Some(answer) = answer.filter(|answer| should_show_details && !answer.is_null()) {
        buffer.push_line(
            TextStyle::Plain,
            format!("    your code returned: {}", truncate_chars(&answer.to_string(), MAX_ANSWER_CHARS)),
        );
    }
    let (style, symbol, verdict) = terminal::format_verdict(outcome);
    buffer.push_line(style, format!("  {symbol} {verdict}"));
    terminal::write_call_stack(buffer, &outcome.stack);
}
