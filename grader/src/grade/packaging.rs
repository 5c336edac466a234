//! Turns the grade of a repaired copy into the grade of the submission.

use crate::build::java::PackagingRepair;
use crate::model::results::{Grade, PackagingResult, Status, round_score};
use crate::model::settings::PackagingPercent;

const ZERO_SCORE_RULE: &str = "The handout gives 0 for a renamed package or an absent file.";

/// The name prefix of each check that tests an absent file, and the reason why it scores 0.
pub fn list_zeroed_checks(repair: &PackagingRepair) -> Vec<(String, String)> {
    let checks_by_file = &repair.submission.assignment.get_interface().checks_by_file;
    let mut zeroed_checks = Vec::new();
    for file in &repair.absent_files {
        let prefixes = checks_by_file.get(file).into_iter().flatten();
        zeroed_checks
            .extend(prefixes.map(|prefix| (prefix.clone(), format!("no points: {file} was not handed in"))));
    }
    zeroed_checks
}

pub fn apply_penalty(repaired_grade: Grade, repair: &PackagingRepair, percent: PackagingPercent) -> Grade {
    let packaging = Some(PackagingResult {
        faults: repair.faults.clone(),
        absent_files: repair.absent_files.clone(),
        repaired_status: repaired_grade.status,
        repaired_score: repaired_grade.score,
        percent,
    });
    let is_compile_error = repaired_grade.status == Status::CompileError;
    if !percent.is_total() && !is_compile_error {
        let score = repaired_grade.score.map(|score| round_score(percent.deduct_from(score)));
        return Grade { score, packaging, ..repaired_grade };
    }
    let compile_errors = repaired_grade.problem.as_deref().filter(|_| is_compile_error);
    let problem = format_problem(repair, percent, compile_errors);
    Grade {
        packaging,
        ..Grade::without_checks(Status::CompileError, repaired_grade.language.as_deref(), problem)
    }
}

/// The faults of `repair` and the `compile_errors` of the repaired copy, with the cause of the score of 0 first.
pub fn format_problem(
    repair: &PackagingRepair,
    percent: PackagingPercent,
    compile_errors: Option<&str>,
) -> String {
    let mut lines = repair.faults.clone();
    if repair.faults.len() > usize::from(!repair.absent_files.is_empty()) {
        lines.push(
            "hint: restore the starter's package names, in the package lines and in the imports".into(),
        );
    }
    if !repair.absent_files.is_empty() {
        lines.push("hint: add each absent file; if you have not written it, hand in the starter's".into());
    }
    lines.extend(percent.is_total().then(|| ZERO_SCORE_RULE.into()));
    match compile_errors {
        // An absent file is the likely cause of the errors, but a renamed package is not.
        Some(errors) if !percent.is_total() && repair.absent_files.is_empty() => {
            lines.insert(0, errors.into())
        }
        Some(errors) => lines.push(format!("A repaired copy does not compile either:\n{errors}")),
        None => {}
    }
    lines.join("\n")
}
