//! Writes the bundle for an autograder platform.

use crate::config::Config;
use crate::model::language::Language;
use crate::model::settings::{Limits, PUBLIC_SEED, Settings};
use crate::pipeline::trust::ensure_config_trusted;
use crate::platforms::bundle::Bundle;
use crate::platforms::{Binary, Platform};
use crate::suite::{Scope, Suite};
use anyhow::Result;
use generators::Seed;
use std::path::Path;
use std::time::Duration;

pub struct BundleRequest<'a> {
    pub platform: Platform,
    pub destination: &'a Path,
    /// Defaults to the running binary.
    pub binary_file: Option<&'a Path>,
    /// The languages whose toolchains the setup script installs and tests.
    pub languages: &'a [String],
    pub autograde_arguments: String,
    /// The platform's time limit for one submission.
    pub timeout: Duration,
}

pub fn export_bundle(request: BundleRequest, config: &Config) -> Result<()> {
    ensure_config_trusted(config, &[])?;
    let assignment_name = config.get_assignment_name();
    let settings = Settings { assignment: assignment_name.map(Into::into), ..config.settings.clone() };
    // Invalid extra cases or rules must fail the export, and not a student's submission.
    let seed = Seed(settings.seed.unwrap_or(PUBLIC_SEED));
    let suite = Suite::plan(&Scope { all: true, ..Scope::default() }, seed, &settings, &config.registry)?;
    suite.derive_cases(config.registry.get_default().as_ref())?;
    let bundle = Bundle {
        platform: request.platform,
        binary: Binary::read_file(request.binary_file)?,
        settings: &settings,
        custom_assignment: config.registry.get_custom(),
        smoke_test_assignment: assignment_name.unwrap_or(config.registry.get_default().get_name()),
        languages: request.languages,
        options: request.autograde_arguments,
        time_limit: request.timeout,
    };
    bundle.write_package(request.destination)?;
    log_settings_warnings(&settings);
    Ok(())
}

fn log_settings_warnings(settings: &Settings) {
    if settings.seed.is_none_or(|seed| seed == PUBLIC_SEED) {
        tracing::warn!(
            "no secret `seed` is set, so students can run the cases that are scored; `grader init` generates one"
        );
    }
    if settings.assignment.is_none() {
        tracing::warn!("with no --assignment, a submission for any assignment is scored");
    }
    if settings.limits.memory_mib > Limits::default().memory_mib {
        tracing::warn!(
            "`limits.memory_mib` is more than a container of 768 MB can give; choose a larger one"
        );
    }
    if Language::list_all(settings).len() > Language::list_built_in().len() {
        tracing::warn!(
            "the bundle does not install the toolchains of custom languages; add them on the platform"
        );
    }
}
