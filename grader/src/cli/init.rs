//! `grader init`.

use super::common_args::format_assignment_help;
use super::exit::ExitStatus;
use crate::config::Config;
use crate::config::template::render_template;
use crate::model::settings::SETTINGS_FILE_NAME;
use crate::support::console::print_stdout;
use crate::support::files::{WriteOptions, format_relative_path, write_atomically};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[group(skip)]
pub struct InitArgs {
    /// The file to write, or its directory
    #[arg(value_name = "PATH", default_value = SETTINGS_FILE_NAME)]
    path: PathBuf,
    #[arg(long, value_name = "NAME", help = format_assignment_help("Write only this assignment's settings", "those of all"))]
    assignment: Option<String>,
}

pub fn run_command(InitArgs { path, assignment }: &InitArgs) -> Result<ExitStatus> {
    let config = Config::load(None, assignment.as_deref())?;
    let file = if path.is_dir() { path.join(SETTINGS_FILE_NAME) } else { path.clone() };
    ensure!(
        file.symlink_metadata().is_err(),
        "{} already exists, and is not overwritten; name another file",
        file.display()
    );
    let directory =
        config.get_assignment_directory().map(|path| format_setting_path(path, &file)).transpose()?;
    let template =
        render_template(&config.registry, config.find_selected_assignment()?, directory.as_deref());
    let options = WriteOptions { should_fsync: true, is_create_new: true, ..WriteOptions::default() };
    write_atomically(&file, template.as_bytes(), options)?;
    print_stdout(&format!(
        "Wrote {}. It holds the course's secret seed, so keep it from students.",
        file.display()
    ));
    Ok(ExitStatus::Success)
}

/// `path` as `settings_file` must name it: relative if it is under that file's directory, and otherwise absolute.
fn format_setting_path(path: &Path, settings_file: &Path) -> Result<String> {
    let (path, settings_file) = (dunce::canonicalize(path)?, std::path::absolute(settings_file)?);
    let base_directory = settings_file.parent().and_then(|parent| dunce::canonicalize(parent).ok());
    Ok(match base_directory.filter(|base_directory| path.starts_with(base_directory)) {
        // The prefix keeps a directory from being read as a built-in name.
        Some(base_directory) => format!("./{}", format_relative_path(&base_directory, &path)),
        None => path.display().to_string(),
    })
}
