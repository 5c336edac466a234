//! The result that is sent to a platform for one submission, and which part the student sees immediately.

use crate::model::results::{CheckResult, Grade, MAX_SCORE, Status, round_score};
use crate::report::terminal;
use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::text::{escape_multiline, pluralize};

const MAX_OUTPUT_LINES: usize = 20;
const NOT_GRADED_SUMMARY: &str = "The grader failed, so this has no mark yet: a 0 here is not your score. \
                          Submit again, and tell the course staff if this stays.";

pub struct Reply {
    /// Shown immediately.
    pub summary: String,
    pub tests: Vec<TestResult>,
    pub is_internal_error: bool,
}

#[derive(Default)]
pub struct TestResult {
    pub name: String,
    pub score: f64,
    pub max_score: f64,
    pub passed: bool,
    pub output: String,
    /// Shown only once marks are published.
    pub is_secret: bool,
}

impl Reply {
    fn without_checks(name: &str, summary: &str, cause: &str) -> Self {
        let test = TestResult { name: name.into(), output: escape_multiline(cause), ..TestResult::default() };
        Self { summary: summary.into(), tests: vec![test], is_internal_error: false }
    }

    /// The student sees `cause`.
    pub fn from_internal_error(cause: &str) -> Self {
        Self { is_internal_error: true, ..Self::without_checks("Not graded", NOT_GRADED_SUMMARY, cause) }
    }

    /// The quick checks, which are public and carry no points.
    pub fn from_quick_grade(grade: &Grade) -> Self {
        let problem = grade.problem.as_deref().unwrap_or_default();
        let mut reply = match grade.status {
            Status::NotGraded => Self::from_internal_error(problem),
            Status::Missing => Self::without_checks(
                "Nothing to grade",
                "No file that the assignment asks for was found, so this has no mark. Submit again with it.",
                problem,
            ),
            Status::CompileError => {
                Self::without_checks("Compiles", "Your code does not compile, which scores 0.", problem)
            }
            Status::Graded => {
                let iter_scored_checks = || grade.checks.iter().filter(|check| !check.is_advisory());
                let mut summary = format!(
                    "You passed {} of {}. They carry no points: your mark comes from a larger suite, \
                     whose results appear when marks are published.",
                    iter_scored_checks().filter(|check| !check.has_failures()).count(),
                    pluralize(iter_scored_checks().count(), "quick check"),
                );
                if let Some(first) = grade.find_first_failing_check() {
                    summary += &format!("\nStart with the first that fails: {}.", first.format_title());
                }
                let to_test = |check: &CheckResult| {
                    TestResult::from_check(check, format!("Quick check: {}", check.format_title()))
                };
                Self { summary, tests: grade.checks.iter().map(to_test).collect(), is_internal_error: false }
            }
        };
        for remark in terminal::iter_messages(grade) {
            reply.summary += &format!("\nnote: {}", escape_multiline(&remark));
        }
        reply
    }

    /// Adds the full suite, scaled to `max_score` points. All its tests are secret.
    pub fn add_full_grade(&mut self, grade: &Grade, max_score: f64) {
        let (Status::Graded, Some(score)) = (grade.status, grade.score) else {
            let output = escape_multiline(grade.problem.as_deref().unwrap_or_default());
            self.tests.push(TestResult {
                name: "Not graded".into(),
                output,
                is_secret: true,
                ..TestResult::default()
            });
            (self.summary, self.is_internal_error) = (NOT_GRADED_SUMMARY.into(), true);
            return;
        };
        let scale_points = |points: f64| round_score(points * max_score / MAX_SCORE);
        let deduct_penalty = |points| {
            grade.packaging.as_ref().map_or(points, |packaging| packaging.percent.deduct_from(points))
        };
        self.tests.extend(grade.checks.iter().map(|check| TestResult {
            score: scale_points(deduct_penalty(check.score)),
            max_score: scale_points(check.max_score),
            is_secret: true,
            ..TestResult::from_check(check, check.format_title())
        }));
        // Platforms sum the tests' scores, so the largest absorbs the rounding remainder.
        let remainder = scale_points(score) - self.compute_score();
        if let Some(test) = self.tests.iter_mut().max_by(|a, b| a.score.total_cmp(&b.score)) {
            let is_full = test.score == test.max_score;
            test.score = round_score(test.score + remainder).max(0.0);
            test.max_score = if is_full { test.score } else { test.max_score.max(test.score) };
        }
    }

    pub fn compute_score(&self) -> f64 {
        round_score(self.tests.iter().map(|test| test.score).sum())
    }
}

impl TestResult {
    fn from_check(check: &CheckResult, name: String) -> Self {
        let mut console = ConsoleBuffer::default();
        if check.cases > 0 {
            let failed = if check.passed < check.cases {
                format!(" ({})", check.format_failed_verdicts())
            } else {
                String::new()
            };
            console.push_line(
                TextStyle::Plain,
                format!("{} of {} passed{failed}", check.passed, pluralize(check.cases, "case")),
            );
        }
        let failure = check.failures.first();
        failure.inspect(|failure| {
            terminal::write_failure(&mut console, failure, "smallest failing", MAX_OUTPUT_LINES)
        });
        console.push_block("    ", check.remark.as_deref().unwrap_or_default());
        if let Some(case_text) =
            failure.filter(|failure| failure.after.is_none()).and_then(|failure| failure.saved.input.as_ref())
        {
            console.push_line(
                TextStyle::Plain,
                "To run it again, save this as case.dat, and run `grader replay case.dat`:",
            );
            console.push_block("", case_text);
        }
        Self { name, passed: !check.has_failures(), output: console.into_text(), ..Self::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_grade(score: f64, checks: &[(f64, f64)]) -> Grade {
        let check = |&(score, max_score)| CheckResult { score, max_score, ..CheckResult::default() };
        let empty = Grade::without_checks(Status::Graded, None, String::new());
        Grade { score: Some(score), checks: checks.iter().map(check).collect(), ..empty }
    }

    #[test]
    fn test_scores_sum_to_the_scaled_score_despite_rounding() {
        let thirds = create_grade(100.0, &[(33.33, 33.33); 3]);
        for max_score in [100.0, 20.0, 7.5] {
            let mut reply = Reply::from_quick_grade(&thirds);
            reply.add_full_grade(&thirds, max_score);
            assert_eq!(reply.compute_score(), max_score);
            assert!(reply.tests.iter().all(|test| test.score == test.max_score));
        }
    }

    #[test]
    fn the_cause_of_a_full_suite_failure_is_secret() {
        let mut reply = Reply::from_quick_grade(&create_grade(100.0, &[(100.0, 100.0)]));
        reply.add_full_grade(&Grade::without_checks(Status::NotGraded, None, "a hidden case".into()), 100.0);
        assert!(reply.is_internal_error && reply.summary.contains("not your score"));
        let tests_with_cause: Vec<_> =
            reply.tests.iter().filter(|test| test.output.contains("a hidden case")).collect();
        assert!(matches!(tests_with_cause[..], [TestResult { is_secret: true, .. }]));
    }
}
