//! A course's settings, rewritten for another machine.

use super::package::Package;
use crate::assignment::custom::CustomAssignment;
use crate::model::language::Language;
use crate::model::settings::{SETTINGS_FILE_NAME, Settings};
use crate::support::files::{format_relative_path, has_extension};
use crate::support::json::format_as_toml;
use anyhow::{Context, Result};
use serde_json::{Value, json};
use std::path::Path;

const ASSIGNMENT_DIRECTORY: &str = "assignment";

/// The settings that affect scores and differ from the defaults. They include no secret.
fn serialize_overrides(settings: &Settings) -> Result<Value> {
    let (mut overrides, defaults) =
        (serde_json::to_value(settings)?, serde_json::to_value(Settings::default())?);
    if let Some(keys) = overrides.as_object_mut() {
        keys.retain(|key, value| defaults[key] != *value);
    }
    Ok(overrides)
}

/// Adds the settings, if any, that make students' runs agree with the course's.
pub fn add_student_settings(
    package: &mut Package,
    settings: &Settings,
    custom_assignment: Option<&CustomAssignment>,
) -> Result<()> {
    let mut public = Settings { extra_cases: Vec::new(), ..settings.without_late_rule() };
    public.languages.retain(|name, _| Language::list_built_in().iter().any(|known| known.name == *name));
    let mut keys = serialize_overrides(&public)?;
    add_custom_assignment(package, &mut keys, custom_assignment);
    let text = format_as_toml(&keys)?;
    if !text.trim().is_empty() {
        package.add_file(
            SETTINGS_FILE_NAME,
            format!("# The course's settings. Changing them changes only your own runs.\n\n{text}"),
        );
    }
    Ok(())
}

/// Adds the settings with their seed, and a copy of each case and driver that they name.
pub fn add_staff_settings(
    package: &mut Package,
    settings: &Settings,
    custom_assignment: Option<&CustomAssignment>,
) -> Result<()> {
    // A platform has a late rule of its own.
    let mut keys = serialize_overrides(&settings.without_late_rule())?;
    if let Some(seed) = settings.seed {
        keys["seed"] = seed.into();
    }
    if let Some(assignment) = &settings.assignment {
        keys["assignment"] = json!(assignment);
    }
    add_custom_assignment(package, &mut keys, custom_assignment);
    for (index, extra) in settings.extra_cases.iter().enumerate() {
        let is_case = |file: &Path| has_extension(file, "dat");
        keys["extra_cases"][index]["folder"] =
            copy_files(package, &extra.directory, &format!("cases/{}", extra.name), is_case)?.into();
    }
    for (name, language) in &settings.languages {
        if let Some(driver) = &language.driver {
            let directory = format!("drivers/{}", crate::support::text::sanitize_file_name(name));
            keys["languages"][name]["driver"] = copy_files(package, driver, &directory, |_| true)?.into();
        }
        if !language.readable.is_empty() {
            keys["languages"][name]["readable"] = serde_json::to_value(&language.readable)?;
        }
    }
    package.add_file(
        SETTINGS_FILE_NAME,
        format!("# For staff only: it holds the course's seed.\n\n{}", format_as_toml(&keys)?),
    );
    Ok(())
}

/// Copies `assignment` without its samples, and selects the copy in `keys`.
fn add_custom_assignment(package: &mut Package, keys: &mut Value, assignment: Option<&CustomAssignment>) {
    let Some(assignment) = assignment else { return };
    for (path, contents) in &assignment.get_directory().files {
        package.add_file(format!("{ASSIGNMENT_DIRECTORY}/{path}"), contents.clone());
    }
    keys["assignment"] = ASSIGNMENT_DIRECTORY.into();
}

/// Adds the file `source`, or the files under it that are `is_included`, to `directory` of `package`.
/// Returns the path of the copy.
fn copy_files(
    package: &mut Package,
    source: &Path,
    directory: &str,
    is_included: impl Fn(&Path) -> bool,
) -> Result<String> {
    let base = if source.is_dir() { source } else { source.parent().unwrap_or(source) };
    let get_copy_path = |path: &Path| format!("{directory}/{}", format_relative_path(base, path));
    for entry in walkdir::WalkDir::new(source) {
        let file = entry?.into_path();
        if file.is_file() && (file == source || is_included(&file)) {
            package.add_file(
                get_copy_path(&file),
                std::fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?,
            );
        }
    }
    Ok(get_copy_path(source))
}
