//! Runs the cases of one `.dat` file on one submission, with the sandbox and limits of grading.

mod submission;

pub use submission::{RunFailure, SubmissionRequest};

use super::trust::restrict_untrusted_config;
use crate::assignment::{SharedCase, SolveOptions};
use crate::config::Config;
use crate::report::{terminal, views};
use crate::run::CaseOutcome;
use crate::store::OutputDirectory;
use crate::support::text::sanitize_file_name;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub struct ReplayOutcome {
    pub cases: Vec<SharedCase>,
    /// One for each of `cases`; `None` if the submission's language cannot run it.
    pub case_outcomes: Result<Vec<Option<CaseOutcome>>, RunFailure>,
}

/// Runs each case of `case_file`, after the first runnable case of `preceding_file` in the same worker.
pub fn replay_case_file(
    case_file: &Path,
    preceding_file: Option<&Path>,
    request: &SubmissionRequest,
    config: Config,
) -> Result<ReplayOutcome> {
    let mut config = restrict_untrusted_config(config);
    let (assignment, cases) = config.registry.read_cases(case_file, &config.settings)?;
    let assignment_name = assignment.get_name().to_owned();
    let submission = request.resolve_submission(&assignment_name, &mut config)?;
    ensure!(
        cases.iter().any(|case| submission.can_run_case(case)),
        "{} tests the Java classes themselves, and this code is in another language",
        case_file.display()
    );
    let read_preceding_case = |file: &Path| {
        let (assignment, cases) = config.registry.read_cases(file, &config.settings)?;
        (cases
            .into_iter()
            .find(|case| assignment.get_name() == assignment_name && submission.can_run_case(case)))
        .with_context(|| format!("{} is not a case that this code can run", file.display()))
    };
    let preceding_case = preceding_file.map(read_preceding_case).transpose()?;
    let case_outcomes = request.run_cases(&submission, &cases, preceding_case.as_ref(), &config)?;
    Ok(ReplayOutcome { cases, case_outcomes })
}

pub struct ViewerOutcome {
    pub page_path: PathBuf,
    pub failure: Option<RunFailure>,
}

/// Writes the viewer page of `case_file`. If no submission is specified or found, it shows only the reference.
pub fn write_viewer_page(
    case_file: &Path,
    options: &SolveOptions,
    request: &SubmissionRequest,
    config: Config,
) -> Result<ViewerOutcome> {
    let mut config = restrict_untrusted_config(config);
    let (assignment, bytes) = config.registry.open_case_file(case_file)?;
    let assignment_name = assignment.get_name().to_owned();
    let cases = assignment
        .list_viewer_cases(&bytes, options, &config.settings)
        .with_context(|| case_file.display().to_string())?;
    let run_result = match request.resolve_submission(&assignment_name, &mut config) {
        Ok(submission) => request.run_cases(&submission, &cases, None, &config)?,
        Err(error) if request.is_explicit() => return Err(error),
        Err(error) => {
            tracing::warn!("the page shows the reference alone: {error:#}");
            Ok(Vec::new())
        }
    };
    let (case_outcomes, failure) = match run_result {
        Ok(case_outcomes) => (case_outcomes, None),
        Err(failure) => {
            tracing::warn!("{}: {}", terminal::get_problem_heading(failure.status), failure.message);
            (Vec::new(), Some(failure))
        }
    };
    let mut case_outcomes = case_outcomes.into_iter();
    let cases: Vec<_> = cases.into_iter().map(|case| (case, case_outcomes.next().flatten())).collect();
    let problem = failure.as_ref().map(|failure| (failure.status, failure.message.as_str()));
    let page =
        views::render_page(&case_file.file_name().unwrap_or_default().to_string_lossy(), &cases, problem)?;

    let file_stem = sanitize_file_name(&case_file.file_stem().unwrap_or_default().to_string_lossy());
    let page_name = format!("views/{file_stem}.html");
    OutputDirectory::open_locked(request.output_directory)?.write_report(&page_name, &page)?;
    Ok(ViewerOutcome { page_path: request.output_directory.join(page_name), failure })
}
