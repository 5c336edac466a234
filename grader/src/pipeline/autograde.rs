//! Grades one submission for an autograder platform. Nothing is stored.

use super::engine::{Engine, ensure_paths_private};
use super::error::InvariantError;
use super::progress::ProgressListener;
use crate::config::Config;
use crate::intake::{self, Layout, NoSubmissionError, SubmissionMatcher};
use crate::model::results::{Grade, Status};
use crate::model::settings::PUBLIC_SEED;
use crate::platforms::reply::Reply;
use crate::sandbox::{Layer, Sandbox};
use crate::suite::Scope;
use crate::support::files::is_path_within;
use anyhow::{Result, ensure};
use std::path::Path;

pub struct AutogradeRequest<'a> {
    pub submission_path: &'a Path,
    /// What a full score is worth on the platform.
    pub max_points: f64,
    /// Grades even where students' code could read the seed and forge its result.
    pub is_unconfined_allowed: bool,
}

/// Runs the quick checks on the public seed, then every check on the course's seed.
/// An error may quote the settings, so it must not be shown to the student.
pub fn autograde_submission(
    request: &AutogradeRequest,
    config: &Config,
    listener: &dyn ProgressListener,
) -> Result<Reply> {
    let sandbox = Sandbox::probe();
    tracing::info!("sandbox: {}", sandbox.list_layer_names().join(", "));
    if !(sandbox.has_layer(Layer::Landlock)
        || sandbox.has_layer(Layer::OtherUser)
        || request.is_unconfined_allowed)
    {
        return Ok(Reply::from_internal_error(
            "For staff: grading needs Landlock or root, and has neither here. See --allow-unconfined.",
        ));
    }
    let (path, settings_file) = (request.submission_path, config.get_file_path());
    ensure!(path.exists(), "{} does not exist", path.display());
    // Ed puts the bundle among the student's files.
    let bundle_directory =
        settings_file.and_then(Path::parent).filter(|directory| !is_path_within(path, directory));
    let matcher = SubmissionMatcher::new(config.get_assignment_name(), &config.settings, &config.registry)?;
    let record = match intake::read_submissions(
        &[path.into()],
        Some(Layout::SingleSubmission),
        bundle_directory,
        &matcher,
    ) {
        Ok(mut intake) => intake.records.pop().ok_or(InvariantError("intake returned no submission"))?,
        Err(error) if error.is::<NoSubmissionError>() => return Ok(build_missing_reply(error.to_string())),
        Err(error) => return Ok(Reply::from_internal_error(&format!("{error:#}"))),
    };
    let sources = match &record.submission_sources {
        Ok(sources) => sources,
        Err(problem) => return Ok(build_missing_reply(problem.clone())),
    };

    // A small container has memory for only one process at a time.
    let mut engine = Engine::new(config, &sandbox, 1, listener);
    engine.builder.should_reuse_compiler = false;
    ensure_paths_private(&engine.builder, &sources.language, settings_file.as_slice())?;
    let run_suite = |all, seed| -> Result<Grade> {
        let suite = engine.plan_suite(&Scope { all, ..Scope::default() }, seed)?;
        let mut grades = engine.grade_submissions(&suite, &[sources], &|_, _| Ok(()))?;
        Ok(grades.pop().ok_or(InvariantError("the submission has no grade"))?)
    };
    let quick_grade = record.create_result_row(0, run_suite(false, PUBLIC_SEED)?).grade;
    let mut reply = Reply::from_quick_grade(&quick_grade);
    if quick_grade.status == Status::Graded {
        reply.add_full_grade(
            &run_suite(true, config.settings.seed.unwrap_or(PUBLIC_SEED))?,
            request.max_points,
        );
    }
    Ok(reply)
}

fn build_missing_reply(problem: String) -> Reply {
    Reply::from_quick_grade(&Grade::without_checks(Status::Missing, None, problem))
}
