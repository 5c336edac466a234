//! Every language but Java. Each has a [`recipe::Recipe`]: the commands that compile and run it in a build directory.

mod build_directory;
mod command;
mod course_errors;
mod cpp;
mod custom;
mod diagnosis;
mod driver_cache;
mod glue;
mod locator;
mod python;
mod recipe;
mod repairs;
mod rust;
mod toolchain;
mod tools;

use crate::model::settings::Settings;
use crate::sandbox::Sandbox;
use anyhow::{Context, Result};
use toolchain::ExternalToolchain;

pub fn find_toolchain(language: &str, settings: &Settings, sandbox: &Sandbox) -> Result<ExternalToolchain> {
    match language {
        "python" => python::find_toolchain(sandbox),
        "cpp" => cpp::find_toolchain(sandbox),
        "rust" => rust::find_toolchain(sandbox),
        _ => {
            let table_name = format!("[languages.{language}]");
            let language_settings = settings
                .languages
                .get(language)
                .with_context(|| format!("the settings have no {table_name}"))?;
            custom::find_toolchain(language_settings).context(table_name)
        }
    }
}
