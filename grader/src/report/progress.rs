//! Records a class's scores after each grading, and plots that history for the scoreboard.

use super::chart::{Series, TimeAxis};
use super::cohort::Cohort;
use super::statistics::ScoreDistribution;
use crate::model::results::{CheckResult, Results, round_score};
use crate::model::score_history::ScoreSnapshot;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use std::collections::HashSet;

/// Appends the current full scores of each assignment in `results` to its history.
pub fn record_snapshots(results: &mut Results, time: Timestamp) {
    let mut history = std::mem::take(&mut results.score_history);
    for cohort in Cohort::list_cohorts(results).iter().filter(|cohort| !cohort.is_partial) {
        let scores =
            cohort.rows.iter().filter_map(|row| Some((row.student.id.clone(), row.grade.score?))).collect();
        let pass_percents = list_scored_checks(cohort)
            .map(|check| (check.name.clone(), compute_pass_percent(cohort, &check.name)))
            .collect();
        history.push_snapshot(cohort.assignment, ScoreSnapshot { time, scores, pass_percents });
    }
    results.score_history = history;
}

/// One result of each check that has points, in order of first appearance.
fn list_scored_checks<'a>(cohort: &Cohort<'a>) -> impl Iterator<Item = &'a CheckResult> {
    let mut seen_names = HashSet::new();
    let checks = cohort.rows.iter().copied().flat_map(|row| &row.grade.checks);
    checks.filter(move |check| !check.is_advisory() && seen_names.insert(check.name.clone()))
}

/// Code that does not compile has a score and no checks, so it fails each.
fn compute_pass_percent(cohort: &Cohort, check_name: &str) -> f64 {
    let scored_rows = cohort.rows.iter().filter(|row| row.grade.score.is_some());
    let is_passed = |check: &CheckResult| check.name == check_name && !check.loses_points();
    let pass_count = scored_rows.clone().filter(|row| row.grade.checks.iter().any(is_passed)).count();
    round_score(100.0 * pass_count as f64 / scored_rows.count().max(1) as f64)
}

/// The history of a cohort. It has no snapshots if the cohort's scores are partial.
pub struct ClassProgress<'a> {
    snapshots: &'a [ScoreSnapshot],
    axis: TimeAxis,
    time_zone: TimeZone,
}

pub struct ClassChart {
    pub mean: Series,
    pub median: Series,
    pub start_time: String,
    pub end_time: String,
}

pub struct CheckProgress {
    pub title: String,
    pub pass_percent: f64,
    pub series: Series,
}

impl<'a> ClassProgress<'a> {
    /// Times are shown in the deadline's time zone, or else in UTC.
    pub fn new(results: &'a Results, cohort: &Cohort) -> Self {
        let snapshots =
            if cohort.is_partial { &[] } else { results.score_history.get_snapshots(cohort.assignment) };
        let times: Vec<Timestamp> = snapshots.iter().map(|snapshot| snapshot.time).collect();
        let time_zone =
            results.late_rule.deadline.as_ref().and_then(|deadline| deadline.load_time_zone().ok());
        Self { snapshots, axis: TimeAxis::from_times(&times), time_zone: time_zone.unwrap_or(TimeZone::UTC) }
    }

    fn format_time(&self, snapshot: &ScoreSnapshot) -> String {
        snapshot.time.to_zoned_datetime(self.time_zone.clone()).strftime("%-d %b %Y, %H:%M %Z").to_string()
    }

    pub fn format_update_time(&self) -> Option<String> {
        self.snapshots.last().map(|snapshot| self.format_time(snapshot))
    }

    /// `None` before the second snapshot.
    pub fn plot_class(&self) -> Option<ClassChart> {
        let [first, .., last] = self.snapshots else { return None };
        let plot_statistic = |compute_statistic: fn(&ScoreDistribution) -> f64| {
            self.axis.plot_series(self.snapshots.iter().map(|snapshot| {
                ScoreDistribution::from_scores(snapshot.scores.values().copied())
                    .as_ref()
                    .map(compute_statistic)
            }))
        };
        Some(ClassChart {
            mean: plot_statistic(ScoreDistribution::compute_mean),
            median: plot_statistic(ScoreDistribution::compute_median),
            start_time: self.format_time(first),
            end_time: self.format_time(last),
        })
    }

    pub fn plot_student(&self, student_id: &str) -> Series {
        self.axis.plot_series(self.snapshots.iter().map(|snapshot| snapshot.scores.get(student_id).copied()))
    }

    pub fn plot_checks(&self, cohort: &Cohort) -> Vec<CheckProgress> {
        let plot_check = |check: &CheckResult| CheckProgress {
            title: check.format_title(),
            pass_percent: compute_pass_percent(cohort, &check.name),
            series: (self.axis).plot_series(
                self.snapshots.iter().map(|snapshot| snapshot.pass_percents.get(&check.name).copied()),
            ),
        };
        list_scored_checks(cohort).map(plot_check).collect()
    }
}
