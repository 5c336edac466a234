//! Explains why Java code did not compile, and classifies the failure as the student's or the grader's.

use super::absent_packages::find_absent_packages;
use super::compiler::{CompilationUnit, CompileError, CompilerOutput};
use super::newer_features::{downgrade_syntax, find_required_release, is_disabled_feature, is_parser_error};
use crate::build::artifact::BuildError;
use crate::support::text::truncate_chars;
use anyhow::{Result, anyhow};

const MAX_LISTED_ERRORS: usize = 5;

/// The Java release that the code is compiled for.
#[derive(Clone, Copy)]
pub struct TargetRelease {
    pub number: u32,
    /// Whether `java.release` sets it, and not the installed JDK.
    pub is_pinned: bool,
}

/// The release that the syntax of the units with `errors` needs, if later than `release`, and the parser errors
/// that this syntax does not explain.
fn check_newer_syntax(
    units: &[CompilationUnit],
    errors: &[&CompileError],
    release: u32,
    compile: &impl Fn(&[CompilationUnit]) -> Result<CompilerOutput>,
) -> Result<Option<(u32, Vec<CompileError>)>> {
    let mut downgraded_units = units.to_vec();
    let releases: Vec<_> = downgraded_units.iter_mut().map(|unit| downgrade_syntax(unit, release)).collect();
    let Some(required_release) = errors.iter().filter_map(|error| releases[error.unit_index]).max() else {
        return Ok(None);
    };
    let mut parser_errors = compile(&downgraded_units)?.errors;
    parser_errors.retain(|error| {
        is_parser_error(error) && errors.iter().any(|other| other.unit_index == error.unit_index)
    });
    Ok(Some((required_release, parser_errors)))
}

/// `error_rounds` holds the errors of `units` as submitted, then those after each repair.
pub fn diagnose_errors(
    units: &[CompilationUnit],
    error_rounds: &[Vec<CompileError>],
    release: TargetRelease,
    compile: &impl Fn(&[CompilationUnit]) -> Result<CompilerOutput>,
) -> Result<BuildError> {
    let (first, last) = (&error_rounds[0], &error_rounds[error_rounds.len() - 1]);
    let count_student_errors = |errors: &[CompileError]| {
        errors.iter().filter(|error| !units[error.unit_index].is_grader_source).count()
    };
    // If removing an import did not reduce the errors, that import was needed.
    let is_improved = count_student_errors(last) < count_student_errors(first)
        && last.iter().all(|error| first.iter().any(|other| other.message == error.message));
    let mut errors = if is_improved { last } else { first };
    if count_student_errors(errors) == 0 {
        let listing = format_listing(units, errors);
        return Ok(BuildError::InternalError(anyhow!(
            "the grader's stand-ins do not compile with this submission\n{listing}"
        )));
    }
    let installed_release = release.number;
    let find_release = |error: &CompileError| {
        find_required_release(error, &units[error.unit_index])
            .filter(|&required| required > installed_release)
    };
    let newer_syntax =
        check_newer_syntax(units, &Vec::from_iter(first.iter().chain(last)), installed_release, compile)?;
    // A feature that `javac` names as too new can cause any other error. So can one that it fails to parse.
    let is_only_cause = match &newer_syntax {
        Some((_, parser_errors)) => parser_errors.is_empty(),
        None => {
            errors.iter().any(is_disabled_feature)
                || [errors, last]
                    .iter()
                    .any(|errors| errors.iter().all(|error| find_release(error).is_some()))
        }
    };
    let syntax_release = newer_syntax.as_ref().map(|(required_release, _)| *required_release);
    let required_release = errors.iter().chain(last).filter_map(find_release).chain(syntax_release).max();
    if let Some((_, parser_errors)) = newer_syntax.as_ref().filter(|_| !is_only_cause) {
        errors = parser_errors;
    }
    let mut listing = format_listing(units, errors);
    if let Some(required_release) = required_release.filter(|_| is_only_cause && !release.is_pinned) {
        return Ok(BuildError::InternalError(anyhow!(
            "this code needs Java {required_release}, and the JDK here is {installed_release}; set JAVA_HOME to a newer one and grade again\n{listing}"
        )));
    }
    for package in find_absent_packages(first.iter()).into_iter().take(MAX_LISTED_ERRORS) {
        listing += &format!("\nhint: the package {package} is neither in the submission nor in the JDK");
    }
    let is_signature_error = |error: &CompileError| {
        ["cant.apply.symbol", "does.not.override", "override."].iter().any(|code| error.code.contains(code))
    };
    let hint = match required_release {
        Some(required_release) => format!("\nhint: some of this needs Java {required_release}, but it is compiled as Java {installed_release}"),
        None if errors.iter().any(is_signature_error) => "\nhint: a call or an override does not fit its method; if you changed a signature of the starter, change it back".into(),
        None => String::new(),
    };
    Ok(BuildError::CompileError(listing + &hint))
}

pub fn format_listing(units: &[CompilationUnit], errors: &[CompileError]) -> String {
    let format_error = |error: &CompileError| {
        let unit = &units[error.unit_index];
        let line = unit.text.lines().nth(error.line.saturating_sub(1)).unwrap_or_default();
        format!(
            "{}:{}: {}\n    {}",
            unit.path,
            error.line,
            truncate_chars(&error.message, 600),
            truncate_chars(line.trim(), 160)
        )
    };
    let mut ordered: Vec<_> = errors.iter().collect();
    ordered.sort_by_key(|error| units[error.unit_index].is_grader_source);
    let mut entries: Vec<String> = ordered.into_iter().take(MAX_LISTED_ERRORS).map(format_error).collect();
    if errors.len() > MAX_LISTED_ERRORS {
        entries.push(format!("and {} more", errors.len() - MAX_LISTED_ERRORS));
    }
    entries.join("\n")
}
