//! Finds the submissions of a request, and the settings that may be trusted for them.

use super::request::GradingRequest;
use crate::config::Config;
use crate::intake::{self, Intake, Layout, SubmissionMatcher};
use crate::pipeline::trust::{SettingsOrigin, evaluate_assignment_trust, evaluate_trust};
use crate::support::text::pluralize;
use anyhow::{Result, ensure};

pub struct Discovery {
    pub intake: Intake,
    pub settings_origin: SettingsOrigin,
}

/// Reads the submissions of `request`. Replaces the settings of `config` if their file is not trusted for them.
pub fn discover_submissions(request: &GradingRequest, config: &mut Config) -> Result<Discovery> {
    let paths = [&request.paths, &config.settings.submissions]
        .into_iter()
        .find(|paths| !paths.is_empty())
        .cloned()
        .unwrap_or(vec![".".into()]);
    let read_intake = |config: &Config, layout| {
        let matcher =
            SubmissionMatcher::new(config.get_assignment_name(), &config.settings, &config.registry)?;
        intake::read_submissions(&paths, layout, Some(&request.output_directory), &matcher)
    };
    let mut intake = read_intake(config, request.layout)?;
    if request.attempt.is_some()
        && matches!(intake.layouts[..], [(_, Layout::Class)])
        && intake.records.iter().filter(|record| record.submission_sources.is_ok()).count() == 1
    {
        intake = read_intake(config, Some(Layout::SingleSubmission))?;
    }
    let is_for_class = request.attempt.is_some() || !intake.is_one_submission();
    let (settings_origin, replacement) = evaluate_trust(config, &intake, &request.paths, is_for_class)?;
    tracing::debug!(?settings_origin, is_restricted = replacement.is_some(), "evaluated the settings' trust");
    if let Some(settings) = replacement {
        config.replace_settings(settings);
        let layout = if intake.is_one_submission() { Some(Layout::SingleSubmission) } else { request.layout };
        intake = read_intake(config, layout)?;
    }
    let settings_origin =
        evaluate_assignment_trust(config, &intake, is_for_class)?.unwrap_or(settings_origin);
    if let Some(attempt) = &request.attempt {
        ensure!(
            intake.records.len() == 1,
            "--id is for one submission, but there are {}; add --one if they are one",
            pluralize(intake.records.len(), "submission")
        );
        intake.records[0].student.id.clone_from(&attempt.student_id);
    }
    tracing::info!("Grading {}.", describe_intake(&intake));
    Ok(Discovery { intake, settings_origin })
}

fn describe_intake(intake: &Intake) -> String {
    let submission_count = pluralize(intake.records.len(), "submission");
    match &intake.layouts[..] {
        [(path, Layout::SingleSubmission)] => {
            format!("{} as one submission ({})", path.display(), intake.records[0].assignment.get_name())
        }
        [(path, layout)] => format!("{} as {}: {submission_count}", path.display(), layout.get_description()),
        layouts => {
            let classes: String = (layouts.iter().filter(|(_, layout)| *layout != Layout::SingleSubmission))
                .map(|(path, layout)| format!("{} as {}, ", path.display(), layout.get_description()))
                .collect();
            format!(
                "{submission_count}: {classes}each {}path as one",
                if classes.is_empty() { "" } else { "other " }
            )
        }
    }
}
