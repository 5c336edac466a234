//! The state that outlives one pass over submissions: the sandbox, the toolchains and their warm compilers.

use super::error::InvariantError;
use super::progress::ProgressListener;
use crate::assignment::SubmissionSources;
use crate::build::Builder;
use crate::config::Config;
use crate::grade::{Grader, Listener};
use crate::model::language::Language;
use crate::model::results::{Grade, Run};
use crate::sandbox::Sandbox;
use crate::suite::{Scope, Suite};
use anyhow::{Result, bail};
use generators::Seed;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

/// Called with the index and the grade of each submission as soon as it is graded. An error stops the pass.
type GradeCallback<'a> = &'a (dyn Fn(usize, &mut Grade) -> Result<()> + Sync);

/// A caller that keeps an engine between gradings keeps its compilers warm.
pub struct Engine<'a> {
    pub config: &'a Config,
    pub builder: Builder<'a>,
    /// Whether failing cases are shrunk. No score depends on it.
    pub should_shrink: bool,
    job_count: usize,
    listener: &'a dyn ProgressListener,
}

impl<'a> Engine<'a> {
    pub fn new(
        config: &'a Config,
        sandbox: &'a Sandbox,
        job_count: usize,
        listener: &'a dyn ProgressListener,
    ) -> Self {
        tracing::debug!(job_count, sandbox_layers = ?sandbox.list_layer_names(), "starting the engine");
        Self {
            config,
            builder: Builder::new(&config.settings, sandbox),
            should_shrink: true,
            job_count,
            listener,
        }
    }

    /// Validates `scope` and reads its case files. It generates no case.
    pub fn plan_suite(&self, scope: &Scope, seed: u64) -> Result<Suite<'a>> {
        Suite::plan(scope, Seed(seed), &self.config.settings, &self.config.registry)
    }

    /// Returns the record of a run of `suite` on `submissions`, after [`ensure_paths_private`].
    pub fn describe_run(
        &self,
        suite: &Suite,
        submissions: &[&SubmissionSources],
        private_paths: &[&Path],
    ) -> Result<Run> {
        let languages: BTreeMap<&str, &Language> =
            submissions.iter().map(|sources| (sources.language.name.as_str(), &sources.language)).collect();
        let mut toolchains = BTreeMap::new();
        for (name, language) in languages {
            ensure_paths_private(&self.builder, language, private_paths)?;
            if let Ok(toolchain) = self.builder.get_toolchain(language) {
                toolchains.insert(name.to_owned(), toolchain.get_version().to_owned());
            }
        }
        tracing::debug!(suite = ?suite.kind, ?toolchains, "described the run");
        Ok(Run {
            id: 0,
            suite: suite.kind,
            seed: suite.seed.0,
            version: env!("CARGO_PKG_VERSION").into(),
            settings: self.config.settings.to_recorded()?,
            selection: suite.selection.clone(),
            definition: self.config.registry.get_custom().map(|custom| custom.get_definition().clone()),
            toolchains,
            sandbox: self.builder.sandbox.list_layer_names(),
            shard: None,
            untrusted_settings: false,
        })
    }

    /// Calls `operation` with rayon limited to the engine's job count.
    pub fn run_in_pool<T: Send>(&self, operation: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        rayon::ThreadPoolBuilder::new().num_threads(self.job_count).build()?.install(operation)
    }

    /// Returns the grades of `submissions`, in the same order.
    pub fn grade_submissions(
        &self,
        suite: &Suite,
        submissions: &[&SubmissionSources],
        on_grade: GradeCallback,
    ) -> Result<Vec<Grade>> {
        // A failure of the rules stops the pass before any submission has a grade.
        if let Some(sources) = submissions.iter().find(|sources| sources.assignment.as_custom().is_some()) {
            self.run_in_pool(|| suite.derive_cases(sources.assignment.as_ref()))?;
        }
        let grader = Grader {
            settings: &self.config.settings,
            sandbox: self.builder.sandbox,
            builder: &self.builder,
            suite,
            jobs: self.job_count,
            should_shrink: self.should_shrink,
        };
        let grades = submissions.iter().map(|_| OnceLock::new()).collect();
        let collector = GradeCollector { listener: self.listener, grades, on_grade };
        tracing::debug!(submission_count = submissions.len(), "grading");
        self.listener.report_start(submissions.len());
        let result = grader.grade_submissions(submissions, &collector);
        self.listener.report_finish();
        result?;
        let grades: Option<_> = collector.grades.into_iter().map(OnceLock::into_inner).collect();
        Ok(grades.ok_or(InvariantError("a submission has no grade"))?)
    }
}

/// Fails if the toolchain of `language` would let sandboxed code read one of `private_paths`.
/// A missing toolchain runs no code, so it passes.
pub fn ensure_paths_private(builder: &Builder, language: &Language, private_paths: &[&Path]) -> Result<()> {
    let Ok(toolchain) = builder.get_toolchain(language) else { return Ok(()) };
    for path in private_paths {
        if let Some(ancestor) = builder.sandbox.find_readable_ancestor(toolchain.get_readable_paths(), path) {
            bail!(
                "{} is under {}, which students' code must be able to read; move it",
                path.display(),
                ancestor.display()
            );
        }
    }
    Ok(())
}

struct GradeCollector<'a> {
    listener: &'a dyn ProgressListener,
    grades: Vec<OnceLock<Grade>>,
    on_grade: GradeCallback<'a>,
}

impl Listener for GradeCollector<'_> {
    fn report_progress(&self, fraction: f64) {
        self.listener.report_progress(fraction);
    }

    fn report_grade(&self, index: usize, mut grade: Grade) -> Result<()> {
        (self.on_grade)(index, &mut grade)?;
        let _ = self.grades[index].set(grade);
        let graded_count = self.grades.iter().filter(|grade| grade.get().is_some()).count();
        self.listener.report_graded(graded_count, self.grades.len());
        Ok(())
    }
}
