//! The steps of one grading, after discovery.

use super::discovery::Discovery;
use super::outcome::GradingOutcome;
use super::request::GradingRequest;
use crate::assignment::SubmissionSources;
use crate::gradebook::late::update_late_rule;
use crate::gradebook::{adjustments, roster};
use crate::intake::IntakeRecord;
use crate::model::deadline::LateRule;
use crate::model::results::{Grade, Results, Run, Shard, Status, Submission, SuiteKind};
use crate::model::settings::PUBLIC_SEED;
use crate::pipeline::engine::Engine;
use crate::pipeline::results_update::{CommitMode, ResultsUpdate};
use crate::pipeline::stored_results::StoredResults;
use crate::pipeline::trust::{self, SettingsOrigin};
use crate::report::changes;
use crate::store::seed::select_seed;
use crate::store::{self, Cache, OutputDirectory, attempts, shards};
use crate::suite::Suite;
use crate::support::files::is_path_within;
use crate::support::text::pluralize;
use anyhow::Result;
use generators::Seed;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Grades what `discovery` found, and writes the results and reports. `engine` must have the `Config` as
/// discovery left it, and may be reused for later gradings under the same settings.
pub fn grade_discovered(
    request: &GradingRequest,
    discovery: Discovery,
    engine: &Engine,
) -> Result<GradingOutcome> {
    // Every input is validated before the output directory is created.
    let mut job = GradingJob::plan(request, discovery, engine)?;
    let baseline = request.baseline_file.as_deref().map(store::read_results).transpose()?;
    job.apply_roster()?;

    let mut stored = StoredResults::open_for_run(&request.output_directory, job.suite.kind)?;
    job.assign_seed(&mut stored.results);
    let pinned_records = job.match_students(&mut stored)?;
    let shard = job.select_shard();
    job.records.extend(pinned_records);

    let mut update = ResultsUpdate::begin(stored)?;
    let run = job.describe_run(shard, &update)?;
    let grades = job.grade_records(&run, &update.directory)?;
    job.apply_class_settings(&mut update);
    let ungraded_rows = job.record_grades(run, grades, &mut update.results);
    job.write_outputs(&mut update)?;
    Ok(job.build_outcome(update, baseline, ungraded_rows))
}

struct GradingJob<'a> {
    request: &'a GradingRequest,
    engine: &'a Engine<'a>,
    suite: Suite<'a>,
    input_paths: Vec<PathBuf>,
    records: Vec<IntakeRecord>,
    settings_origin: SettingsOrigin,
    is_single_submission: bool,
    /// Whether a single submission, under settings that may be its own, is added to other students' results.
    /// Set by `match_students`.
    is_untrusted_class_update: bool,
}

impl<'a> GradingJob<'a> {
    fn plan(request: &'a GradingRequest, discovery: Discovery, engine: &'a Engine) -> Result<Self> {
        let Discovery { intake, settings_origin } = discovery;
        Ok(Self {
            request,
            engine,
            suite: engine.plan_suite(&request.scope, PUBLIC_SEED)?,
            is_single_submission: intake.is_one_submission() || request.attempt.is_some(),
            input_paths: intake.layouts.into_iter().map(|(path, _)| path).collect(),
            records: intake.records,
            settings_origin,
            is_untrusted_class_update: false,
        })
    }

    fn apply_roster(&mut self) -> Result<()> {
        let Some(file) = &self.request.roster_file else { return Ok(()) };
        roster::apply_roster(file, &mut self.records, !self.is_single_submission)
    }

    /// Students see the quick cases, so those never come from the `seed` setting, which is secret.
    fn get_explicit_seed(&self) -> Option<u64> {
        self.request.seed.or(self.engine.config.settings.seed.filter(|_| self.suite.kind != SuiteKind::Quick))
    }

    fn assign_seed(&mut self, results: &mut Results) {
        let class = (!self.is_single_submission).then_some(&self.records[..]);
        self.suite.seed = Seed(select_seed(self.get_explicit_seed(), self.suite.kind, class, results));
    }

    /// Matches the records to the stored students. Returns the stored attempts that a class run must also grade.
    fn match_students(&mut self, stored: &mut StoredResults) -> Result<Vec<IntakeRecord>> {
        let StoredResults { directory, results } = stored;
        if self.request.attempt.is_none() {
            attempts::reconcile_student_ids(&mut self.records, results);
        }
        let is_untrusted = self.settings_origin == SettingsOrigin::Submission
            && !self.is_output_inside_submission(directory);
        match &mut self.records[..] {
            [record] if self.is_single_submission => {
                if let Some(attempt) = &self.request.attempt
                    && (attempt.is_late || attempt.submitted_at.is_some())
                {
                    (record.student.late, record.student.submitted_at) =
                        (attempt.is_late, attempt.submitted_at);
                }
                attempts::match_single_submission(record, self.request.get_id_source(), results)?;
                self.is_untrusted_class_update =
                    is_untrusted && trust::has_other_students(results, &record.student);
                Ok(Vec::new())
            }
            records => {
                let config = self.engine.config;
                attempts::load_pinned_records(
                    records,
                    results,
                    directory.get_root(),
                    &config.settings,
                    &config.registry,
                )
            }
        }
    }

    /// Drops the records of the other shards.
    fn select_shard(&mut self) -> Option<Shard> {
        let (number, count) = self.request.shard?;
        let is_seed_derived = self.get_explicit_seed().is_none();
        Some(shards::select_shard(&mut self.records, number, count, is_seed_derived))
    }

    fn is_output_inside_submission(&self, directory: &OutputDirectory) -> bool {
        self.input_paths.iter().any(|path| is_path_within(directory.get_root(), path))
    }

    fn describe_run(&self, shard: Option<Shard>, update: &ResultsUpdate) -> Result<Run> {
        let submissions: Vec<&SubmissionSources> =
            self.records.iter().flat_map(|record| &record.submission_sources).collect();
        let home_directory = dirs::home_dir();
        let private_paths: Vec<&Path> = (self.input_paths.iter().map(PathBuf::as_path))
            .chain([update.directory.get_root()])
            .chain(self.engine.config.get_file_path())
            .chain(self.engine.config.get_assignment_directory())
            .chain(home_directory.as_deref())
            .collect();
        let mut run = Run { shard, ..self.engine.describe_run(&self.suite, &submissions, &private_paths)? };
        if self.suite.kind == SuiteKind::All && self.is_untrusted_class_update {
            trust::ensure_run_matches_class(&run, &update.results)?;
        } else {
            run.untrusted_settings = self.settings_origin == SettingsOrigin::Submission;
        }
        Ok(run)
    }

    /// Returns a grade for each record: from the cache, or computed and cached at once.
    fn grade_records(&self, run: &Run, directory: &OutputDirectory) -> Result<Vec<Grade>> {
        let cache = Cache::new(directory, run, self.is_output_inside_submission(directory))?;
        let mut known_grades = Vec::new();
        let (mut pending_sources, mut pending_hashes) = (Vec::new(), Vec::new());
        for record in &self.records {
            known_grades.push(match &record.submission_sources {
                Err(problem) => Some(Grade::without_checks(Status::Missing, None, problem.clone())),
                Ok(sources) => {
                    let hash = record.source_hash.as_str();
                    directory.save_sources(hash, &sources.sources, record.is_resubmission)?;
                    let cached_grade =
                        if self.request.should_ignore_cache { None } else { cache.get_grade(sources, hash) };
                    if cached_grade.is_none() {
                        pending_sources.push(sources);
                        pending_hashes.push(hash);
                    }
                    cached_grade
                }
            });
        }
        let cached_count = self.records.iter().filter(|record| record.submission_sources.is_ok()).count()
            - pending_sources.len();
        if cached_count > 0 {
            tracing::info!("{} unchanged, from the cache.", pluralize(cached_count, "submission"));
        }
        let cache_grade = |index: usize, grade: &mut Grade| {
            cache.save_grade(pending_sources[index], pending_hashes[index], grade)
        };
        let mut new_grades =
            self.engine.grade_submissions(&self.suite, &pending_sources, &cache_grade)?.into_iter();
        Ok(known_grades.into_iter().filter_map(|grade| grade.or_else(|| new_grades.next())).collect())
    }

    /// Applies the late rule and the scoreboard settings, which a student's file never decides for a class.
    fn apply_class_settings(&self, update: &mut ResultsUpdate) {
        if self.is_untrusted_class_update {
            return;
        }
        // A class that is graded under a settings file takes all of it, defaults included.
        let is_course_run = self.settings_origin == SettingsOrigin::Course && !self.is_single_submission;
        let config = self.engine.config;
        if is_course_run {
            update.results.late_rule = LateRule::default();
        }
        update_late_rule(&mut update.results.late_rule, &config.settings);
        update.apply_scoreboard_settings(config, self.request.should_show_names);
    }

    /// Adds each grade to `results` as an attempt. Returns the `not-graded` rows whose attempt counts.
    fn record_grades(&self, run: Run, grades: Vec<Grade>, results: &mut Results) -> Vec<Submission> {
        if !self.is_single_submission {
            shards::clear_superseded_shards(results, &run);
        }
        let run_id = results.add_run(run);
        let rows: Vec<Submission> = self
            .records
            .iter()
            .zip(grades)
            .map(|(record, grade)| record.create_result_row(run_id, grade))
            .collect();
        let mut ungraded_rows: Vec<Submission> =
            rows.iter().filter(|row| row.grade.status == Status::NotGraded).cloned().collect();
        attempts::record_attempts(results, rows);
        ungraded_rows.retain(|ungraded| {
            (results.submissions.iter())
                .any(|row| row.get_key() == ungraded.get_key() && row.source_hash == ungraded.source_hash)
        });
        ungraded_rows
    }

    fn write_outputs(&self, update: &mut ResultsUpdate) -> Result<()> {
        if self.request.shard.is_none() {
            update.record_score_history();
        }
        update.commit(self.engine.config, CommitMode::Always)?;
        if self.request.shard.is_some() {
            shards::pack_sources(&update.directory, &self.records)?;
        } else if !self.is_single_submission && self.suite.kind == SuiteKind::All {
            adjustments::create_template_file(update.directory.get_root());
        }
        Ok(())
    }

    fn build_outcome(
        self,
        update: ResultsUpdate,
        baseline: Option<Results>,
        ungraded_rows: Vec<Submission>,
    ) -> GradingOutcome {
        let is_class_regrade =
            !update.previous_results.submissions.is_empty() && update.results.submissions.len() > 1;
        let changes = match baseline {
            Some(baseline) => Some(changes::list_changes(&baseline, &update.results)),
            None => is_class_regrade.then(|| update.list_changes()),
        };
        let has_ungraded_submission = !ungraded_rows.is_empty();
        // A single submission's failure is shown even if its stored row keeps another grade.
        let rows = if self.is_single_submission && has_ungraded_submission {
            ungraded_rows
        } else {
            let graded_keys: HashSet<_> = self
                .records
                .iter()
                .map(|record| (record.student.id.as_str(), record.assignment.get_name()))
                .collect();
            update
                .results
                .submissions
                .into_iter()
                .filter(|row| graded_keys.contains(&row.get_key()))
                .collect()
        };
        GradingOutcome {
            output_directory: update.directory.get_root().into(),
            suite_kind: self.suite.kind,
            rows,
            submission_path: self.input_paths.into_iter().next().filter(|_| self.is_single_submission),
            changes,
            has_ungraded_submission,
            assignment_option: self.engine.config.format_assignment_option(),
        }
    }
}
