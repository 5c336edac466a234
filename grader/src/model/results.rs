//! The record of a grading, `results.json`, from which every report is made.

use crate::model::deadline::{LateRule, Lateness, ReportedTiming};
use crate::model::score_history::ScoreHistory;
use crate::model::settings::{PackagingPercent, Settings};
use crate::model::submission_time::SubmissionTime;
use crate::support::text::format_score;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;

/// The version of the format.
pub const SCHEMA: u32 = 2;
/// What every assignment is worth.
pub const MAX_SCORE: f64 = 100.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub schema: u32,
    /// The secret from which the scoreboard's pseudonyms are made.
    pub pseudonym_key: String,
    /// Whether the scoreboard shows ids in place of pseudonyms.
    #[serde(default)]
    pub public_names: bool,
    /// Whether the scoreboard ranks full scores by solving time.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rank_by_time: bool,
    /// The seed of the last full run on a class, used wherever no seed is set.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class_seed: Option<u64>,
    #[serde(flatten)]
    pub late_rule: LateRule,
    pub runs: Vec<Run>,
    pub submissions: Vec<Submission>,
    /// Students whose attempts are all withdrawn. No report shows them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub withdrawn: Vec<Submission>,
    #[serde(default, skip_serializing_if = "ScoreHistory::is_empty")]
    pub score_history: ScoreHistory,
}

impl Results {
    pub fn empty() -> Self {
        let pseudonym_key = crate::model::settings::generate_secret_key();
        Self {
            schema: SCHEMA,
            pseudonym_key,
            public_names: false,
            rank_by_time: false,
            class_seed: None,
            late_rule: LateRule::default(),
            runs: Vec::new(),
            submissions: Vec::new(),
            withdrawn: Vec::new(),
            score_history: ScoreHistory::default(),
        }
    }

    /// `submissions`, then `withdrawn`.
    pub fn iter_all_rows(&self) -> impl Iterator<Item = &Submission> + Clone {
        self.submissions.iter().chain(&self.withdrawn)
    }

    pub fn get_run(&self, submission: &Submission) -> Option<&Run> {
        self.runs.iter().find(|run| run.id == submission.run)
    }

    pub fn is_partial(&self, submission: &Submission) -> bool {
        self.get_run(submission).is_none_or(|run| run.suite != SuiteKind::All)
    }

    /// Adds `run`, unless an equal one is recorded, and returns its id.
    pub fn add_run(&mut self, mut run: Run) -> usize {
        if let Some(same) = self.runs.iter().find(|known| **known == Run { id: known.id, ..run.clone() }) {
            return same.id;
        }
        run.id = self.runs.iter().map(|run| run.id + 1).max().unwrap_or(0);
        self.runs.push(run.clone());
        run.id
    }
}

/// The conditions under which some submissions were graded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: usize,
    pub suite: SuiteKind,
    pub seed: u64,
    pub version: String,
    pub settings: Settings,
    /// A hash of the `--check` names and of the cases read from files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub selection: Option<String>,
    /// Present if the assignment is a custom one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub definition: Option<AssignmentDefinition>,
    pub toolchains: BTreeMap<String, String>,
    pub sandbox: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Whether `settings` or `seed` came from a file in the submission. No gradebook takes such a mark.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub untrusted_settings: bool,
}

/// As much of a custom assignment as reports need.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssignmentDefinition {
    /// Also covers the support files and adapters.
    pub hash: String,
    /// The text of `assignment.toml`.
    pub manifest: String,
    /// The text of `rules.star`.
    pub rules: String,
}

impl Run {
    pub fn get_definition_hash(&self) -> Option<&str> {
        self.definition.as_ref().map(|definition| definition.hash.as_str())
    }

    /// The first condition that makes the scores of two runs incomparable.
    pub fn find_difference(&self, other: &Self) -> Option<&'static str> {
        let differences = [
            (self.suite != other.suite, "suites"),
            (self.get_definition_hash() != other.get_definition_hash(), "versions of the assignment"),
            (self.seed != other.seed, "seeds"),
            (self.settings.without_late_rule() != other.settings.without_late_rule(), "settings"),
            (self.selection != other.selection, "checks or case files"),
            (self.version != other.version, "versions of the grader"),
        ];
        differences.into_iter().find(|(differs, _)| *differs).map(|(_, what)| what)
    }
}

/// Only `All` gives a mark; the others are partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SuiteKind {
    All,
    Quick,
    Checks,
    Cases,
}

/// One part of a class that was split over machines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1 to `count`.
    pub number: u32,
    pub count: u32,
    /// A hash of the whole class, so that parts of different classes are not joined.
    pub class: String,
    /// Whether the part was graded with no seed set.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub derived_seed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Submission {
    #[serde(flatten)]
    pub student: Student,
    pub assignment: String,
    pub run: usize,
    pub source_hash: String,
    #[serde(flatten)]
    pub grade: Grade,
    /// The score after the late rule and staff's adjustments.
    pub final_score: Option<f64>,
    /// `None` without a late rule or a score, or if it is unknown and cannot change `final_score`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lateness: Option<Lateness>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub excused: bool,
    /// Descriptions of the steps from `score` to `final_score`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub adjustments: Vec<String>,
    /// Of the attempt that counts.
    #[serde(flatten)]
    pub state: AttemptState,
    /// Whether the download changed after a resubmission or a chosen attempt began to count.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_newer_download: bool,
    /// The attempts that do not count, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_attempts: Vec<Attempt>,
}

impl Submission {
    /// A first attempt, with no adjustments.
    pub fn new(student: Student, assignment: &str, grade: Grade) -> Self {
        Self {
            student,
            assignment: assignment.into(),
            run: 0,
            source_hash: String::new(),
            final_score: grade.score,
            grade,
            lateness: None,
            excused: false,
            adjustments: Vec::new(),
            state: AttemptState::default(),
            has_newer_download: false,
            earlier_attempts: Vec::new(),
        }
    }

    pub fn is_late(&self) -> bool {
        match self.lateness {
            Some(Lateness::Late { .. }) => true,
            Some(Lateness::OnTime | Lateness::Waived) => false,
            Some(Lateness::Unknown(_)) | None => self.student.late,
        }
    }

    pub fn is_lateness_unknown(&self) -> bool {
        matches!(self.lateness, Some(Lateness::Unknown(_)))
    }

    /// Unique within results.
    pub fn get_key(&self) -> (&str, &str) {
        (&self.student.id, &self.assignment)
    }

    /// The `earlier_attempts` that reports show. A withdrawn one may be another student's work.
    pub fn list_reported_attempts(&self) -> Vec<&Attempt> {
        let is_reported =
            |attempt: &&Attempt| !attempt.state.withdrawn && attempt.grade.status != Status::Missing;
        self.earlier_attempts.iter().filter(is_reported).collect()
    }

    /// The reasons for staff to review this submission.
    pub fn list_review_flags(&self) -> Vec<String> {
        let grade = &self.grade;
        let mut concerns = Vec::new();
        if grade.status != Status::Graded {
            let cause = grade.problem.as_deref().and_then(|problem| problem.lines().next());
            concerns.push(format!("{}: {}", grade.status, cause.unwrap_or_default()));
        }
        concerns.extend(grade.packaging.iter().map(|packaging| {
            format!(
                "packaging fault; repaired copy: {}; packaging_percent is {}",
                packaging.format_repaired_result(),
                packaging.percent.0
            )
        }));
        let close: Vec<_> =
            grade.checks.iter().filter(|check| check.near_limit).map(|check| &check.name).collect();
        if !close.is_empty() {
            concerns.push(format!(
                "within a factor of two of a limit in {}",
                crate::support::text::format_list(close, 3)
            ));
        }
        if self.has_newer_download {
            concerns
                .push("the download holds a newer version that does not count; see `grader attempts`".into());
        }
        concerns.extend(grade.warnings.iter().chain(&grade.findings).cloned());
        concerns
    }
}

/// The identity of a student.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Student {
    pub id: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The name of the submitted directory or file.
    #[serde(default)]
    #[serde(rename = "folder")]
    pub directory: String,
    /// Other ids of the same student: a platform's number, a login, an email address.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    /// The submission time of the attempt that counts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<SubmissionTime>,
    /// Of the latest file in a Canvas download. Canvas accepts feedback only under a name that contains it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub canvas_attachment_id: Option<u64>,
}

impl Student {
    /// This identity, with the `late` and `submitted_at` of `other`.
    pub fn with_timing_of(&self, other: &Self) -> Self {
        Self { late: other.late, submitted_at: other.submitted_at, ..self.clone() }
    }
}

/// One version of a student's work, with its latest grade.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attempt {
    #[serde(flatten)]
    pub state: AttemptState,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub late: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitted_at: Option<SubmissionTime>,
    pub run: usize,
    pub source_hash: String,
    #[serde(flatten)]
    pub grade: Grade,
}

/// What selects the attempt that counts, and what a regrade needs besides the sources.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct AttemptState {
    /// From 1, in order of arrival. It identifies the attempt in `grader attempts`.
    #[serde(rename = "attempt")]
    pub number: usize,
    /// Higher for an attempt that was given or chosen later.
    pub sequence: usize,
    /// Handed in apart from the class, with `--id`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub resubmitted: bool,
    /// Selected with `grader attempts --use`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub chosen: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub withdrawn: bool,
    /// The `doubts` that name unreadable files.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
    #[serde(skip_serializing_if = "ReportedTiming::is_empty")]
    pub reported_timing: ReportedTiming,
    /// A hash of the code without its comments, spacing and names. `None` for a blank starter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<String>,
}

impl AttemptState {
    /// Whether the attempt takes precedence over any version in the download.
    pub fn is_pinned(&self) -> bool {
        self.resubmitted || self.chosen
    }
}

/// The result of grading one set of sources.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grade {
    pub status: Status,
    pub language: Option<String>,
    pub score: Option<f64>,
    pub max_score: f64,
    /// Why the status is not `graded`. Its first line stands alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
    /// Repairs that were made to a copy of the sources.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// Choices between versions, and files that could not be read.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(rename = "doubts")]
    pub warnings: Vec<String>,
    /// Breaches of the import policy.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub packaging: Option<PackagingResult>,
    /// CPU time spent on cases.
    #[serde(default)]
    pub solving_seconds: f64,
    pub checks: Vec<CheckResult>,
}

impl Grade {
    /// The grade of code that never ran. Only a compile error has a score.
    pub fn without_checks(status: Status, language: Option<&str>, problem: String) -> Self {
        Self {
            status,
            language: language.map(str::to_owned),
            score: (status == Status::CompileError).then_some(0.0),
            max_score: MAX_SCORE,
            problem: Some(problem),
            notes: Vec::new(),
            warnings: Vec::new(),
            findings: Vec::new(),
            packaging: None,
            solving_seconds: 0.0,
            checks: Vec::new(),
        }
    }

    /// The score of the repaired copy, before the packaging penalty.
    pub fn get_repaired_score(&self) -> Option<f64> {
        self.packaging.as_ref()?.repaired_score
    }

    /// `packaging`, if `checks` and `score` come from the repaired copy.
    pub fn get_applied_packaging(&self) -> Option<&PackagingResult> {
        self.packaging.as_ref().filter(|_| self.status == Status::Graded)
    }

    /// The first scored check that loses points.
    pub fn find_first_failing_check(&self) -> Option<&CheckResult> {
        self.checks.iter().find(|check| check.loses_points())
    }

    pub fn iter_failures(&self) -> impl Iterator<Item = &FailureRecord> {
        self.checks.iter().flat_map(|check| &check.failures)
    }
}

/// The packaging faults of a submission, and the result of its repaired copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackagingResult {
    /// One line for each wrong package, and one for `absent_files`.
    pub faults: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent_files: Vec<String>,
    pub repaired_status: Status,
    /// Before the penalty.
    pub repaired_score: Option<f64>,
    pub percent: PackagingPercent,
}

impl PackagingResult {
    /// The repaired score, or the status if the repaired copy did not run.
    pub fn format_repaired_result(&self) -> String {
        let score = self.repaired_score.filter(|_| self.repaired_status == Status::Graded);
        score.map_or(self.repaired_status.to_string(), format_score)
    }

    /// The notes for a student whose score is that of the repaired copy.
    pub fn list_notes(&self) -> Vec<String> {
        let substitution = if self.absent_files.is_empty() {
            ""
        } else {
            ", with the blank starter's version of each absent file"
        };
        let penalty = format!(
            "a repaired copy was graded{substitution}; the packaging penalty is {}% of its score",
            self.percent.0
        );
        self.faults.iter().cloned().chain([penalty]).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Graded,
    CompileError,
    Missing,
    NotGraded,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub title: String,
    /// The level that the check belongs to, where the assignment has levels.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub group: String,
    pub score: f64,
    pub max_score: f64,
    pub cases: usize,
    pub passed: usize,
    pub verdicts: BTreeMap<Verdict, usize>,
    /// At most a few, smallest first.
    pub failures: Vec<FailureRecord>,
    /// What separates the failures from the passes, or why the points are forfeit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remark: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub near_limit: bool,
}

impl CheckResult {
    pub fn is_advisory(&self) -> bool {
        self.max_score == 0.0
    }

    /// The title, with its level and whether it is advisory.
    pub fn format_title(&self) -> String {
        let level = if self.group.is_empty() { String::new() } else { format!("{}: ", self.group) };
        format!("{level}{}{}", self.title, if self.is_advisory() { " (advisory)" } else { "" })
    }

    pub fn loses_points(&self) -> bool {
        self.score < self.max_score
    }

    pub fn has_failures(&self) -> bool {
        self.passed < self.cases || self.loses_points()
    }

    /// "12 exception, 3 skipped".
    pub fn format_failed_verdicts(&self) -> String {
        let failed = self.verdicts.iter().filter(|(verdict, _)| **verdict != Verdict::Accepted);
        failed.map(|(verdict, count)| format!("{count} {verdict}")).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailureRecord {
    pub case: String,
    pub verdict: Verdict,
    pub message: String,
    /// Such as "maze (4 × 4)".
    pub label: String,
    /// The case drawn in text; empty for a large one.
    pub picture: String,
    #[serde(flatten)]
    pub saved: SavedCase,
    pub answer: Value,
    pub expected: Value,
    pub output: String,
    pub location: Option<String>,
    /// The student's own frames, innermost first, as `file:line` or `file:line in function`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<String>,
    /// A case that must run first, in the same process, for this one to fail.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<SavedCase>,
}

impl FailureRecord {
    pub fn iter_saved_cases(&self) -> impl Iterator<Item = &SavedCase> {
        std::iter::once(&self.saved).chain(&self.after)
    }
}

/// A case as a `.dat` file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedCase {
    /// Its name in `cases/`.
    pub file: String,
    /// Its text, unless it is large.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    /// The text of a large case, until it is written to its file.
    #[serde(skip)]
    pub large_input: Option<String>,
}

impl SavedCase {
    /// Relative to the output directory.
    pub fn get_path(&self) -> String {
        format!("cases/{}", self.file)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    InvalidPath,
    NotMinimal,
    WrongCost,
    MissedPath,
    UnsafePath,
    WrongAnswer,
    Exception,
    Crash,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    Skipped,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Scores are kept to two decimals.
pub fn round_score(score: f64) -> f64 {
    // Adding zero turns the −0 of an empty sum into 0.
    (score * 100.0).round() / 100.0 + 0.0
}
