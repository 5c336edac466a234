//! The interface of a language's compiler and runtime.

use super::artifact::{BuildArtifact, BuildError};
use crate::assignment::SubmissionSources;
use crate::model::settings::Limits;
use crate::sandbox::Sandbox;
use anyhow::Result;
use std::path::PathBuf;

pub struct BuildContext<'a> {
    pub limits: &'a Limits,
    pub sandbox: &'a Sandbox,
    /// Whether a compiler process may stay alive for the next build.
    pub should_reuse_compiler: bool,
}

/// One language's tools, as installed on this machine.
pub trait Toolchain: Send + Sync {
    /// Changes whenever a change of the tools could change a result.
    fn get_version(&self) -> &str;

    /// The paths that sandboxed code must be able to read.
    fn get_readable_paths(&self) -> &[PathBuf];

    fn build_submission(
        &self,
        submission: &SubmissionSources,
        context: &BuildContext,
    ) -> Result<BuildArtifact, BuildError>;

    /// Fills caches that speed up later runs and affect no result.
    fn warm_caches(&self, _sandbox: &Sandbox) -> Result<()> {
        Ok(())
    }
}
