//! Proves with a known-good program that a toolchain, its driver and the limits work on this machine.
//!
//! The programs solve one fixed maze only, since students get this binary and could read a real solver out of it.

use crate::assignment::{Registry, SubmissionSources};
use crate::build::{BuildError, Builder, JvmProfile};
use crate::model::language::Language;
use crate::model::results::{Grade, Status, Verdict};
use crate::model::source::Source;
use crate::run::{OutputCaptureMode, Runner};
use crate::support::embedded::DRIVERS;
use anyhow::{Context, Result, bail};

/// Replaces `grade` with `not-graded` if the environment could have caused its failures, and fails the canary too.
pub fn confirm_grade(grade: Grade, builder: &Builder, language: &Language) -> Grade {
    let has_verdict = |verdict| grade.checks.iter().any(|check| check.verdicts.contains_key(&verdict));
    let is_suspect = grade.status != Status::NotGraded
        && (!has_verdict(Verdict::Accepted)
            || [Verdict::Crash, Verdict::TimeLimit, Verdict::MemoryLimit].into_iter().any(has_verdict));
    let allocation_mib =
        if has_verdict(Verdict::MemoryLimit) { get_large_allocation_mib(builder) } else { 1 };
    match is_suspect.then(|| run_canary(builder, language, allocation_mib)) {
        Some(Err(error)) => {
            Grade::without_checks(Status::NotGraded, Some(&language.name), format!("{error:#}"))
        }
        _ => grade,
    }
}

/// Compiles and runs the canary of `language`, with most of the memory that a submission may use.
pub fn verify_language(builder: &Builder, language: &Language) -> Result<()> {
    run_canary(builder, language, get_large_allocation_mib(builder))
}

fn get_large_allocation_mib(builder: &Builder) -> u64 {
    builder.settings.limits.memory_mib * 3 / 4
}

/// A language that the course adds has no canary; the handshake of its driver is the only proof.
fn run_canary(builder: &Builder, language: &Language, allocation_mib: u64) -> Result<()> {
    let assignment = Registry::with_built_ins().find_assignment("number-maze")?.clone();
    let interface = assignment.get_interface();
    let stem = if language.is_java() { &interface.classes[0] } else { &interface.file_stem };
    let name = format!("{stem}.{}", language.extensions[0]);
    let is_built_in = Language::list_built_in().iter().any(|known| known.name == language.name);
    let text = DRIVERS.get_file(format!("canary/{name}")).and_then(|file| file.contents_utf8());
    let Some(text) = text.filter(|_| is_built_in) else { return Ok(()) };
    let source = Source { path: name.clone(), name, text: text.into(), provides: vec![stem.into()] };
    let submission = SubmissionSources {
        assignment: assignment.clone(),
        language: language.clone(),
        sources: vec![source],
    };

    tracing::debug!(language = language.name, allocation_mib, "running the canary");
    let run = || {
        let artifact = match builder.build_submission(&submission) {
            Ok(artifact) => artifact,
            Err(BuildError::CompileError(message)) => bail!("it does not compile\n{message}"),
            Err(BuildError::InternalError(error)) => return Err(error),
        };
        let cases =
            assignment.read_cases(format!("2\n1 1\n1 {allocation_mib}\n").as_bytes(), builder.settings)?;
        let mut runner =
            Runner::new(builder.sandbox, &artifact, JvmProfile::FastStartup, OutputCaptureMode::Excerpt);
        if allocation_mib > 1 {
            runner.timeout_policy = crate::run::TimeoutPolicy::Extended;
        }
        match runner.run_case(cases[0].as_ref())?.error {
            Some(error) => bail!("{}: {}", error.verdict, error.message),
            None => Ok(()),
        }
    };
    run().with_context(|| {
        format!(
            "a known-good {} program fails on this machine; check the toolchain, TMPDIR and `ulimit -a`, \
             and run `grader doctor`",
            language.name
        )
    })
}
