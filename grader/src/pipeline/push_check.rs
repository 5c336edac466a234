//! Grades one checkout on the public cases, for a workflow in a student's repository. Nothing is stored.

use super::engine::Engine;
use super::error::InvariantError;
use super::execution::ExecutionOptions;
use super::progress::ProgressListener;
use crate::config::Config;
use crate::intake::{self, Layout, NoSubmissionError, SubmissionMatcher};
use crate::model::results::{Grade, Status};
use crate::model::settings::PUBLIC_SEED;
use crate::model::source::Source;
use crate::suite::Scope;
use anyhow::Result;

pub struct PushOutcome {
    pub grade: Grade,
    pub sources: Vec<Source>,
}

impl PushOutcome {
    fn from_missing_sources(problem: String) -> Self {
        Self { grade: Grade::without_checks(Status::Missing, None, problem), sources: Vec::new() }
    }
}

/// Runs every check on the current directory, with the public seed whatever the `seed` setting is.
pub fn grade_checkout(
    config: &Config,
    execution: ExecutionOptions,
    listener: &dyn ProgressListener,
) -> Result<PushOutcome> {
    let matcher = SubmissionMatcher::new(config.get_assignment_name(), &config.settings, &config.registry)?;
    let record = match intake::read_submissions(&[".".into()], Some(Layout::SingleSubmission), None, &matcher)
    {
        Ok(mut intake) => intake.records.pop().ok_or(InvariantError("intake returned no submission"))?,
        Err(error) if error.is::<NoSubmissionError>() => {
            return Ok(PushOutcome::from_missing_sources(error.to_string()));
        }
        Err(error) => return Err(error),
    };
    let submission = match &record.submission_sources {
        Ok(submission) => submission,
        Err(problem) => return Ok(PushOutcome::from_missing_sources(problem.clone())),
    };
    let sandbox = execution.select_sandbox(true)?;
    let engine = Engine::new(config, &sandbox, execution.get_job_count(), listener);
    let suite = engine.plan_suite(&Scope { all: true, ..Scope::default() }, PUBLIC_SEED)?;
    let mut grades = engine.grade_submissions(&suite, &[submission], &|_, _| Ok(()))?;
    let grade = grades.pop().ok_or(InvariantError("the submission has no grade"))?;
    Ok(PushOutcome { grade: record.create_result_row(0, grade).grade, sources: submission.sources.clone() })
}
