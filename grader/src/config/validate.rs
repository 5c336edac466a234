//! Rejects unknown keys and out-of-range values.

use crate::assignment::{CheckSpec, Registry, SharedAssignment};
use crate::model::language::Language;
use crate::model::settings::{COMMON_KEYS, KeyError, LanguageSettings, Settings};
use crate::support::text::sanitize_file_name;
use anyhow::{Result, ensure};
use std::collections::HashSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

const MAX_CASE_COUNT: usize = 20_000;
const POINTS_RANGE: RangeInclusive<f64> = 0.0..=1000.0;
const TIME_FACTOR_RANGE: RangeInclusive<f64> = 0.1..=100.0;

/// The keys of every assignment are accepted, so one file can serve several. The selected assignment only
/// narrows the alternatives that an error lists.
pub fn validate_settings(
    settings: &Settings,
    registry: &Registry,
    assignment_override: Option<&str>,
) -> Result<()> {
    validate_top_level_keys(settings, registry)?;
    let configured = settings.assignment.as_deref().map(|name| registry.find_assignment(name)).transpose()?;
    let selected = assignment_override.map(|name| registry.find_assignment(name)).transpose()?.or(configured);
    validate_check_names(settings, registry, selected)?;
    for (name, &points) in &settings.points {
        ensure_in_range(&format!("points.{name}"), points, POINTS_RANGE)?;
    }
    for assignment in registry.iter() {
        validate_case_counts(settings, assignment.get_name(), assignment.list_checks())?;
        assignment.validate_settings(settings)?;
    }
    validate_extra_cases(settings, registry)?;
    validate_scalars(settings)?;
    settings.languages.iter().try_for_each(|(name, language)| validate_language(name, language))
}

fn ensure_in_range<T: PartialOrd + Display>(key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    ensure!(
        range.contains(&value),
        "`{key}` is {value}, but must be from {} to {}",
        range.start(),
        range.end()
    );
    Ok(())
}

fn iter_check_names(assignment: &SharedAssignment) -> impl Iterator<Item = &str> {
    assignment.list_checks().iter().map(|check| check.name.as_str())
}

fn validate_top_level_keys(settings: &Settings, registry: &Registry) -> Result<()> {
    let assignment_keys = registry.iter().flat_map(|assignment| assignment.list_settings_keys());
    let known_keys: Vec<&str> = COMMON_KEYS.iter().chain(assignment_keys).copied().collect();
    for key in settings.assignment_tables.0.keys() {
        ensure!(
            known_keys.contains(&key.as_str()),
            KeyError::new(&[key], format!("unknown key `{key}`; the keys are {}", known_keys.join(", ")))
        );
    }
    Ok(())
}

fn validate_check_names(
    settings: &Settings,
    registry: &Registry,
    selected: Option<&SharedAssignment>,
) -> Result<()> {
    let format_checks = || -> String {
        let assignments = selected.map_or(registry.iter().as_slice(), std::slice::from_ref);
        let format_line = |assignment: &SharedAssignment| {
            format!(
                "\n  {}: {}",
                assignment.get_name(),
                iter_check_names(assignment).collect::<Vec<_>>().join(", ")
            )
        };
        assignments.iter().map(format_line).collect()
    };
    let points_keys = settings.points.keys().map(|name| ("points", name));
    for (table, name) in points_keys.chain(settings.cases.keys().map(|name| ("cases", name))) {
        ensure!(
            registry.iter().flat_map(iter_check_names).any(|known_name| known_name == name),
            KeyError::new(
                &[table, name],
                format!("unknown key `{name}` in [{table}]; the checks are{}", format_checks())
            )
        );
    }
    Ok(())
}

/// A key of `[cases]` applies to every assignment that has a check of that name, so it must suit each.
fn validate_case_counts(settings: &Settings, assignment_name: &str, checks: &[CheckSpec]) -> Result<()> {
    for CheckSpec { name, case_count: default_count, .. } in checks {
        let Some(&count) = settings.cases.get(name) else { continue };
        ensure!(
            *default_count > 0,
            "`cases.{name}` cannot be set: that check of {assignment_name} has no generated cases"
        );
        let max_count = MAX_CASE_COUNT.min(20 * default_count);
        ensure!(
            (1..=max_count).contains(&count),
            "`cases.{name}` is {count}, but must be from 1 to {max_count} for {assignment_name}"
        );
    }
    Ok(())
}

fn validate_extra_cases(settings: &Settings, registry: &Registry) -> Result<()> {
    let mut check_names: HashSet<&str> = registry.iter().flat_map(iter_check_names).collect();
    for extra in &settings.extra_cases {
        let name = &extra.name;
        ensure!(sanitize_file_name(name) == *name, "name extra cases with a-z, 0-9 and `-`, not {name:?}");
        ensure!(check_names.insert(name), "there is already a check named `{name}`");
        ensure!(!extra.directory.as_os_str().is_empty(), "the extra cases `{name}` need the key `folder`");
        ensure_in_range("extra_cases.points", extra.points, POINTS_RANGE)?;
    }
    Ok(())
}

fn validate_scalars(settings: &Settings) -> Result<()> {
    ensure_in_range("late_percent", settings.late_percent.unwrap_or(0.0), 0.0..=100.0)?;
    if let Some(deadline) = &settings.deadline {
        deadline.resolve_due_date(deadline.due)?;
        ensure_in_range("deadline.grace_minutes", deadline.grace_minutes, 0..=10_080)?;
        ensure_in_range("deadline.percent_per_day", deadline.percent_per_day, 0.0..=100.0)?;
        ensure_in_range("deadline.max_percent", deadline.max_percent, 0.0..=100.0)?;
    }
    ensure_in_range("packaging_percent", settings.packaging_percent.0, 0.0..=100.0)?;
    ensure_in_range("limits.time_factor", settings.limits.time_factor, TIME_FACTOR_RANGE)?;
    ensure_in_range("limits.memory_mib", settings.limits.memory_mib, 128..=16_384)?;
    ensure_in_range("limits.stack_mib", settings.limits.stack_mib, 1..=1024)?;
    ensure_in_range("java.release", settings.java.release.unwrap_or(17), 8..=99)?;
    let key_length = settings.scoreboard.key.as_ref().map_or(16, String::len);
    ensure_in_range("the length of scoreboard.key", key_length, 16..=1000)
}

fn validate_language(name: &str, language: &LanguageSettings) -> Result<()> {
    let time_factor = language.time_factor;
    ensure_in_range(&format!("languages.{name}.time_factor"), time_factor.unwrap_or(1.0), TIME_FACTOR_RANGE)?;
    let built_in_names: Vec<_> =
        Language::list_built_in().into_iter().map(|built_in| built_in.name).collect();
    if built_in_names.iter().any(|built_in_name| built_in_name == name) {
        ensure!(
            *language == LanguageSettings { time_factor, ..Default::default() },
            "[languages.{name}] is built in, and takes only `time_factor`"
        );
    } else {
        let message = format!(
            "unknown language `{name}`: a custom language needs `extensions` and `run`; built in are {}",
            built_in_names.join(", ")
        );
        ensure!(
            !language.extensions.is_empty() && !language.run.is_empty(),
            KeyError::new(&["languages", name], message)
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_case_count_is_validated_against_the_default_of_the_given_assignment() {
        let settings = Settings { cases: [("shared".into(), 50)].into(), ..Settings::default() };
        let validate_with_default = |case_count| {
            let checks = [CheckSpec { name: "shared".into(), case_count, ..CheckSpec::default() }];
            validate_case_counts(&settings, "lab", &checks).map_err(|error| error.to_string())
        };
        assert_eq!(validate_with_default(3), Ok(()));
        assert!(validate_with_default(2).unwrap_err().contains("from 1 to 40 for lab"));
        assert!(validate_with_default(0).unwrap_err().contains("no generated cases"));
    }
}
