//! Copies a language's embedded drivers to the tool cache, and precompiles them there.

use super::command::Command;
use super::tools::{Tools, run_tool};
use crate::build::tool_cache;
use crate::build::write_file;
use crate::sandbox::Sandbox;
use crate::support::embedded::{DRIVERS, list_embedded_files};
use crate::support::text::truncate_chars;
use anyhow::{Result, anyhow, ensure};
use std::path::PathBuf;
use std::sync::OnceLock;

/// One directory of the tool cache, prepared on its first use.
#[derive(Default)]
pub struct DriverCache(OnceLock<Result<PathBuf>>);

impl DriverCache {
    /// The directory with the drivers of `language`. `build_step` is a command and the file that it adds to them.
    pub fn get_directory(
        &self,
        language: &str,
        build_step: Option<(Command, &str)>,
        tools: &Tools,
        sandbox: &Sandbox,
    ) -> Result<PathBuf> {
        let prepare_directory = || {
            let files = list_embedded_files(&DRIVERS, language);
            let key = format!("{} {build_step:?} {files:?}", tools.version);
            tool_cache::get_or_create_entry(sandbox, language, &key, |scratch_directory| {
                let mut output_paths = Vec::new();
                for (path, text) in files {
                    write_file(&scratch_directory.join(&path), text.as_bytes())?;
                    output_paths.push(path.into());
                }
                if let Some((command, output_path)) = build_step {
                    let output = run_tool(sandbox, &tools.create_compiler_spec(command, scratch_directory))?;
                    ensure!(output.is_success, "{}", truncate_chars(&output.text, 2000));
                    output_paths.push(output_path.into());
                }
                Ok(output_paths)
            })
        };
        let directory = self.0.get_or_init(prepare_directory).as_ref();
        directory.cloned().map_err(|error| anyhow!("cannot prepare the {language} driver: {error:#}"))
    }
}
