//! Compiles a submission's sources into an artifact that workers can run.

mod artifact;
mod external;
pub mod java;
mod signature;
mod tool_cache;
mod toolchain;
mod unused_functions;

pub use artifact::{BuildArtifact, BuildError, JvmProfile};

use crate::assignment::SubmissionSources;
use crate::model::language::Language;
use crate::model::settings::Settings;
use crate::sandbox::Sandbox;
use anyhow::{Context, Result, anyhow};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Instant;
use std::{fs, io};
use toolchain::{BuildContext, Toolchain};

/// Builds submissions, and finds each toolchain on its first use.
pub struct Builder<'a> {
    pub settings: &'a Settings,
    pub sandbox: &'a Sandbox,
    toolchains: BTreeMap<String, OnceLock<Result<Box<dyn Toolchain>>>>,
    /// A reused compiler process saves time on a class, but holds memory that a small machine needs for the worker.
    pub should_reuse_compiler: bool,
}

impl<'a> Builder<'a> {
    pub fn new(settings: &'a Settings, sandbox: &'a Sandbox) -> Self {
        let toolchains = Language::list_all(settings)
            .into_iter()
            .map(|language| (language.name, OnceLock::new()))
            .collect();
        Self { settings, sandbox, toolchains, should_reuse_compiler: true }
    }

    pub fn get_toolchain(&self, language: &Language) -> Result<&dyn Toolchain> {
        let find_toolchain = || -> Result<Box<dyn Toolchain>> {
            let toolchain: Box<dyn Toolchain> = match language.name.as_str() {
                "java" => Box::new(java::JavaToolchain::new(self.settings)?),
                name => Box::new(external::find_toolchain(name, self.settings, self.sandbox)?),
            };
            tracing::debug!(
                language = language.name,
                version = toolchain.get_version(),
                "found the toolchain"
            );
            Ok(toolchain)
        };
        let cell = self
            .toolchains
            .get(&language.name)
            .with_context(|| format!("unknown language {}", language.name))?;
        cell.get_or_init(find_toolchain).as_deref().map_err(|error| anyhow!("{error:#}"))
    }

    pub fn build_submission(&self, submission: &SubmissionSources) -> Result<BuildArtifact, BuildError> {
        let limits = &self.settings.limits;
        let context =
            BuildContext { limits, sandbox: self.sandbox, should_reuse_compiler: self.should_reuse_compiler };
        let start_time = Instant::now();
        let result = self.get_toolchain(&submission.language)?.build_submission(submission, &context);
        tracing::debug!(
            language = submission.language.name,
            source_hash = submission.compute_hash(),
            is_success = result.is_ok(),
            duration = ?start_time.elapsed(),
            "built a submission"
        );
        Ok(BuildArtifact {
            time_factor: submission.language.time_factor,
            heap_bytes: limits.memory_mib << 20,
            ..result?
        })
    }
}

/// Creates the parent directories of `file` too.
fn write_file(file: &Path, contents: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::write(file, contents)
}
