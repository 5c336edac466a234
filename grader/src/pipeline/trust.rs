//! Keeps a settings file or an assignment directory that a student may have written from deciding a score or running a command.
//!
//! The privileged settings are those that `Settings::remove_privileged_settings` removes.

use crate::config::Config;
use crate::intake::{Intake, Layout, SubmissionMatcher};
use crate::model::results::{Results, Run, Student};
use crate::model::settings::{SETTINGS_FILE_NAME, Settings};
use crate::support::files::is_path_within;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

const PRIVILEGED_SETTINGS_DESCRIPTION: &str = "adds a language or raises a memory limit";

/// Where the settings of a run come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingsOrigin {
    /// There is no file, or it is ignored.
    Defaults,
    Course,
    /// A file that may be the student's.
    Submission,
}

/// Returns the origin of the settings for a grading of `intake`, and the settings that must replace them, if any.
/// `explicit_paths` are those that the user gave. `is_for_class` is true for a class, or one student of it by id.
pub fn evaluate_trust(
    config: &Config,
    intake: &Intake,
    explicit_paths: &[PathBuf],
    is_for_class: bool,
) -> Result<(SettingsOrigin, Option<Settings>)> {
    let Some(file) = config.get_file_path() else { return Ok((SettingsOrigin::Defaults, None)) };
    let is_inside_submission = is_file_inside_submission(file, intake);
    if is_inside_submission && is_for_class {
        return Ok((SettingsOrigin::Defaults, Some(ignore_settings_file(file))));
    }
    // The graded path may be only a part of the submission, such as `src`, or one that `submissions` chose.
    let may_be_submitted = is_inside_submission
        || intake.is_one_submission()
            && config.has_discovered_file()
            && is_path_within(&intake.layouts[0].0, Path::new("."))
            && (explicit_paths.is_empty() || is_file_beside_sources(config)?);
    let origin = if may_be_submitted { SettingsOrigin::Submission } else { SettingsOrigin::Course };
    if is_for_class {
        ensure_config_trusted(config, explicit_paths)?;
        return Ok((origin, None));
    }
    Ok((origin, restrict_submitted_settings(config, intake).or_else(|| restrict_discovered_settings(config))))
}

/// Returns `Submission` if the custom assignment is inside the one submission of `intake`, as in a kit.
/// Fails if a class would be graded by such an assignment.
pub fn evaluate_assignment_trust(
    config: &Config,
    intake: &Intake,
    is_for_class: bool,
) -> Result<Option<SettingsOrigin>> {
    let is_submitted = |directory: &&Path| {
        intake.layouts.iter().any(|(path, layout)| {
            // A directory that is an entry of a class directory belongs to no submission.
            is_path_within(directory, path)
                && (*layout == Layout::SingleSubmission || !is_path_within(path, &directory.join("..")))
        })
    };
    let Some(directory) = config.get_assignment_directory().filter(is_submitted) else { return Ok(None) };
    ensure!(
        !is_for_class,
        "the assignment directory {} is inside a submission; name the course's own copy with --assignment",
        directory.display()
    );
    Ok(Some(SettingsOrigin::Submission))
}

/// Removes the privileged settings of a discovered file, for commands that run code and record no score.
pub fn restrict_untrusted_config(mut config: Config) -> Config {
    if let Some(settings) = restrict_discovered_settings(&config) {
        config.settings = settings;
    }
    config
}

/// Fails if a discovered file has privileged settings, unless each of `paths` is strictly below the current
/// directory and is no source directory. Scores are never computed under a partly ignored file.
pub fn ensure_config_trusted(config: &Config, paths: &[PathBuf]) -> Result<()> {
    let (current_directory, matcher) = (Path::new("."), create_matcher(config)?);
    let is_below = |path: &PathBuf| {
        is_path_within(path, current_directory)
            && !is_path_within(current_directory, path)
            && !matcher.is_source_directory(&path.file_name().unwrap_or_default().to_string_lossy())
    };
    ensure!(
        !config.has_discovered_file()
            || !paths.is_empty() && paths.iter().all(is_below)
            || !config.settings.clone().remove_privileged_settings(),
        "{SETTINGS_FILE_NAME} {PRIVILEGED_SETTINGS_DESCRIPTION}; \
         if it is the course's own file, and no student's, pass `--config {SETTINGS_FILE_NAME}`"
    );
    ensure!(
        !config.has_discovered_assignment() || !is_file_beside_sources(config)?,
        "{SETTINGS_FILE_NAME} selects an assignment directory, but is next to a submission's sources; \
         if it is the course's own file, pass `--config {SETTINGS_FILE_NAME}`"
    );
    Ok(())
}

/// Fails if a file that may be a student's would change the late rule of `results`.
pub fn ensure_late_rule_trusted(config: &Config, results: &Results) -> Result<()> {
    let (settings, rule) = (&config.settings, &results.late_rule);
    let is_changed = settings.late_percent.is_some_and(|percent| percent != rule.late_percent)
        || settings.deadline.is_some() && settings.deadline != rule.deadline;
    ensure!(
        !is_changed || !is_file_beside_sources(config)?,
        "{SETTINGS_FILE_NAME} changes late_percent or [deadline], but is next to a submission's sources; \
         if it is the course's own file, pass `--config {SETTINGS_FILE_NAME}`"
    );
    Ok(())
}

/// Returns the replacement settings, if any are needed because the file is inside a submission of `intake`.
pub fn restrict_submitted_settings(config: &Config, intake: &Intake) -> Option<Settings> {
    let file = config.get_file_path().filter(|file| is_file_inside_submission(file, intake))?;
    if !intake.is_one_submission() {
        return Some(ignore_settings_file(file));
    }
    let mut settings = config.settings.clone();
    settings.remove_privileged_settings().then(|| {
        tracing::warn!(
            "{} is inside the submission, so its languages and memory limits are ignored",
            file.display()
        );
        settings
    })
}

/// Returns the replacement settings, if a discovered file has privileged ones.
fn restrict_discovered_settings(config: &Config) -> Option<Settings> {
    let mut settings = config.settings.clone();
    (config.has_discovered_file() && settings.remove_privileged_settings()).then(|| {
        tracing::warn!(
            "{SETTINGS_FILE_NAME} {PRIVILEGED_SETTINGS_DESCRIPTION}, which needs `--config {SETTINGS_FILE_NAME}`; that part is ignored"
        );
        settings
    })
}

fn ignore_settings_file(file: &Path) -> Settings {
    tracing::warn!("{} is inside a submission, so this run ignores it", file.display());
    Settings::default()
}

fn create_matcher(config: &Config) -> Result<SubmissionMatcher> {
    SubmissionMatcher::new(None, &config.settings, &config.registry)
}

/// A file directly in a class directory belongs to no submission.
fn is_file_inside_submission(file: &Path, intake: &Intake) -> bool {
    let directory =
        dunce::canonicalize(file).ok().and_then(|file| file.parent().map(Path::to_owned)).unwrap_or_default();
    intake.layouts.iter().any(|(path, layout)| {
        is_path_within(file, path)
            && (*layout == Layout::SingleSubmission || !is_path_within(path, &directory))
    })
}

/// Whether the file was discovered in a directory that has a required source file, directly or under source
/// directories such as `src`.
fn is_file_beside_sources(config: &Config) -> Result<bool> {
    if !config.has_discovered_file() {
        return Ok(false);
    }
    let matcher = create_matcher(config)?;
    let entries = walkdir::WalkDir::new(".").into_iter().filter_entry(|entry| {
        entry.depth() == 0
            || entry.file_type().is_file()
            || matcher.is_source_directory(&entry.file_name().to_string_lossy())
    });
    let mut files = entries.flatten().filter(|entry| entry.file_type().is_file());
    Ok(files.any(|entry| matcher.is_required(&entry.file_name().to_string_lossy())))
}

/// Whether `results` holds a score under trusted settings for someone other than `student`.
pub fn has_other_students(results: &Results, student: &Student) -> bool {
    let mut other_rows = results.submissions.iter().filter(|row| row.student.id != student.id);
    other_rows.any(|row| results.get_run(row).is_some_and(|run| !run.untrusted_settings))
}

/// Fails unless `run`, whose settings may be a student's, equals a run in `results` whose settings are trusted.
pub fn ensure_run_matches_class(run: &Run, results: &Results) -> Result<()> {
    let is_match =
        |stored_run: &Run| !stored_run.untrusted_settings && stored_run.find_difference(run).is_none();
    ensure!(
        results.runs.iter().any(is_match),
        "the settings file is inside the submission and differs from the class's settings; \
         run from the course's directory, or name the course's {SETTINGS_FILE_NAME} with --config"
    );
    Ok(())
}
