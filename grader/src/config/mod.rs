//! Loads and validates `grader.toml`. An unknown key is an error; `template.toml` describes the common ones.

pub mod file;
mod parse;
pub mod template;
mod validate;

use crate::assignment::custom::is_assignment_directory;
use crate::assignment::{Registry, SharedAssignment};
use crate::model::settings::{SETTINGS_FILE_NAME, Settings};
use crate::support::text::quote_shell_word;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct SettingsFile {
    pub path: PathBuf,
    /// False if the file was discovered in the current directory, where a student may have written it.
    pub is_explicit: bool,
}

impl SettingsFile {
    pub fn from_explicit_path(path: PathBuf) -> Self {
        Self { path, is_explicit: true }
    }

    pub fn find_in_current_directory() -> Option<Self> {
        let path = PathBuf::from(SETTINGS_FILE_NAME);
        path.exists().then_some(Self { path, is_explicit: false })
    }

    /// The directory that the `assignment` setting names. Any error in the file is left to [`Config::load`].
    pub fn find_assignment_directory(&self) -> Option<PathBuf> {
        let table: toml::Table = file::read_toml_text(&self.path).ok()?.parse().ok()?;
        parse_assignment_directory(table.get("assignment")?.as_str()?, self.path.parent()?)
    }
}

/// The settings of a command, and the assignments that they were validated against.
#[derive(Clone)]
pub struct Config {
    pub settings: Settings,
    pub registry: Registry,
    pub file: Option<SettingsFile>,
    /// Takes precedence over `settings.assignment`, and still applies if `file` turns out to be untrusted.
    assignment_override: Option<String>,
    /// Whether the custom assignment of `registry` comes from the command line, and not from `file`.
    has_directory_override: bool,
}

impl Config {
    /// Builds the registry and reads `file`. Without a `file`, the settings are the defaults.
    /// `assignment_override` is a name, or the directory of a custom assignment.
    pub fn load(file: Option<SettingsFile>, assignment_override: Option<&str>) -> Result<Self> {
        tracing::debug!(?file, ?assignment_override, "loading settings");
        let override_directory =
            assignment_override.and_then(|value| parse_assignment_directory(value, Path::new("")));
        let has_directory_override = override_directory.is_some();
        let mut registry = match override_directory.or_else(|| file.as_ref()?.find_assignment_directory()) {
            Some(directory) => Registry::with_directory(&directory)?,
            None => Registry::with_built_ins(),
        };
        let assignment_override = match assignment_override {
            _ if has_directory_override => Some(registry.get_default().get_name().to_owned()),
            Some(name) => Some(registry.find_assignment(name)?.get_name().to_owned()),
            None => None,
        };
        let mut settings = read_settings(file.as_ref(), |text| {
            parse::parse_settings(text, &registry, assignment_override.as_deref())
        })?;
        if registry.get_custom().is_some() && assignment_override.as_deref().is_some_and(is_built_in_name) {
            (registry, settings.assignment) = (Registry::with_built_ins(), None);
        }
        Ok(Self { settings, registry, file, assignment_override, has_directory_override })
    }

    /// For commands that only read results, which carry their custom assignment. Its directory is not opened.
    pub fn load_for_reports(file: Option<SettingsFile>) -> Result<Self> {
        let registry = Registry::with_built_ins();
        let settings = read_settings(file.as_ref(), |text| parse::parse_report_settings(text, &registry))?;
        Ok(Self { settings, registry, file, assignment_override: None, has_directory_override: false })
    }

    /// Also unloads a custom assignment that only the replaced settings selected.
    pub fn replace_settings(&mut self, settings: Settings) {
        if settings.assignment.is_none() && !self.has_directory_override {
            self.registry = Registry::with_built_ins();
        }
        self.settings = settings;
    }

    /// The directory of the selected assignment, if it is a custom one.
    pub fn get_assignment_directory(&self) -> Option<&Path> {
        Some(&self.registry.get_custom()?.get_directory().path)
    }

    /// Whether a file that the user did not name selects a custom assignment.
    pub fn has_discovered_assignment(&self) -> bool {
        self.has_discovered_file() && !self.has_directory_override && self.registry.get_custom().is_some()
    }

    /// The option, with a leading space, that another command needs to find the custom assignment; else empty.
    pub fn format_assignment_option(&self) -> String {
        let directory = self.get_assignment_directory().filter(|_| !self.has_discovered_assignment());
        directory.map(|path| format!(" --assignment {}", quote_shell_word(path))).unwrap_or_default()
    }

    pub fn get_file_path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    /// Whether the settings come from a file that the user did not name.
    pub fn has_discovered_file(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_explicit)
    }

    /// The name from `assignment_override`, else from the `assignment` setting.
    pub fn get_assignment_name(&self) -> Option<&str> {
        self.assignment_override.as_deref().or(self.settings.assignment.as_deref())
    }

    pub fn find_selected_assignment(&self) -> Result<Option<&SharedAssignment>> {
        self.get_assignment_name().map(|name| self.registry.find_assignment(name)).transpose()
    }
}

/// The name of the assignment in the directory `value`, or else `value` itself.
pub fn resolve_assignment_name(value: &str) -> Result<String> {
    match parse_assignment_directory(value, Path::new("")) {
        Some(directory) => Ok(Registry::with_directory(&directory)?.get_default().get_name().into()),
        None => Ok(value.into()),
    }
}

/// The assignment directory that `value` names relative to `base_directory`. A built-in name takes precedence.
fn parse_assignment_directory(value: &str, base_directory: &Path) -> Option<PathBuf> {
    Some(base_directory.join(value))
        .filter(|directory| !is_built_in_name(value) && is_assignment_directory(directory))
}

fn is_built_in_name(name: &str) -> bool {
    Registry::with_built_ins().find_assignment(name).is_ok()
}

/// Reads `file`, and resolves the paths in it against its directory.
fn read_settings(
    file: Option<&SettingsFile>,
    parse_text: impl Fn(&str) -> Result<Settings>,
) -> Result<Settings> {
    let Some(SettingsFile { path, .. }) = file else { return Ok(Settings::default()) };
    let mut settings = file::read_toml_text(path)
        .and_then(|text| parse_text(&text))
        .with_context(|| path.display().to_string())?;
    let directory = path.parent().unwrap_or(Path::new(""));
    let case_paths = settings.extra_cases.iter_mut().map(|extra| &mut extra.directory);
    let languages = settings.languages.values_mut();
    let language_paths =
        languages.flat_map(|language| language.driver.iter_mut().chain(&mut language.readable));
    for path in settings.submissions.iter_mut().chain(case_paths).chain(language_paths) {
        *path = directory.join(&path);
    }
    Ok(settings)
}
