//! Parses the text of `grader.toml`, and adds line numbers to validation errors.

use super::validate::validate_settings;
use crate::assignment::custom::list_check_names;
use crate::assignment::{Assignment, Registry};
use crate::model::settings::{KeyError, Settings};
use crate::support::text::get_line_number;
use anyhow::Result;
use toml::de::DeTable;

/// If `registry` has a custom assignment, its name replaces the value of the `assignment` setting.
pub fn parse_settings(
    text: &str,
    registry: &Registry,
    assignment_override: Option<&str>,
) -> Result<Settings> {
    let mut settings: Settings = toml::from_str(text)?;
    if let (Some(name), Some(custom)) = (&mut settings.assignment, registry.get_custom()) {
        custom.get_name().clone_into(name);
    }
    validate_with_line_numbers(settings, text, registry, assignment_override)
}

/// Drops the settings that only a custom assignment's directory could validate.
pub fn parse_report_settings(text: &str, registry: &Registry) -> Result<Settings> {
    let mut settings = Settings { assignment: None, ..toml::from_str(text)? };
    for name in list_check_names() {
        settings.points.remove(name);
        settings.cases.remove(name);
    }
    validate_with_line_numbers(settings, text, registry, None)
}

fn validate_with_line_numbers(
    settings: Settings,
    text: &str,
    registry: &Registry,
    assignment_override: Option<&str>,
) -> Result<Settings> {
    validate_settings(&settings, registry, assignment_override).map_err(|error| {
        match error.downcast_ref().and_then(|error: &KeyError| find_line_number(text, &error.key_path)) {
            Some(line_number) => error.context(format!("line {line_number}")),
            None => error,
        }
    })?;
    Ok(settings)
}

/// Returns the 1-based line of `text` on which the last key of `key_path` is defined.
fn find_line_number(text: &str, key_path: &[String]) -> Option<usize> {
    let document = DeTable::parse(text).ok()?;
    let (last_key, parent_keys) = key_path.split_last()?;
    let table = parent_keys
        .iter()
        .try_fold(document.get_ref(), |table, key| table.get(key.as_str())?.get_ref().as_table())?;
    let (key, _) = table.get_key_value(last_key.as_str())?;
    Some(get_line_number(text, key.span().start))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get_error_message(text: &str, assignment_override: Option<&str>) -> String {
        format!("{:#}", parse_settings(text, &Registry::with_built_ins(), assignment_override).unwrap_err())
    }

    #[test]
    fn an_invalid_key_is_reported_with_its_line_and_the_alternatives() {
        for (text, expected_parts) in [
            ("seed = 1\n\nsead = 2", ["line 3", "`sead`", "seed, assignment"]),
            ("seed = 1\r\n[tile.desert]\r\ntime = 1", ["line 2", "`tile`", "tiles"]),
            ("\n[unused]", ["line 2", "`unused`", "limits"]),
            ("[limits]\nmemory_mb = 256", ["line 2", "`memory_mb`", "memory_mib"]),
            ("[points]\nno-path = 1\nno-paths = 5", ["line 3", "`no-paths`", "number-maze: compiles"]),
            ("\n[tiles.dessert]", ["line 2", "`dessert`", "desert"]),
            ("\n[tiles.desert]\nspeed = 1", ["line 2", "`speed`", "distance"]),
            ("\n[tiles.desert]\ndistance = 1\ntime = 1", ["line 2", "tiles.desert", "`damage`"]),
            ("\ntiles = 3", ["line 2", "`tiles`", "table"]),
        ] {
            let message = get_error_message(text, None);
            assert!(expected_parts.iter().all(|part| message.contains(part)), "{text:?}: {message}");
        }
    }

    #[test]
    fn an_unknown_check_lists_the_checks_of_the_selected_assignment() {
        for (setting, assignment_override, expected) in [
            ("", None, [true, true]),
            ("assignment = 'number-maze'", None, [true, false]),
            ("assignment = 'number-maze'", Some("safe-house"), [false, true]),
        ] {
            let message = get_error_message(&format!("{setting}\n[cases]\nabsent = 1"), assignment_override);
            let actual = ["number-maze: compiles", "safe-house: l0-"].map(|list| message.contains(list));
            assert_eq!(actual, expected, "{message}");
        }
    }

    #[test]
    fn the_keys_of_an_unselected_assignment_are_accepted() {
        let text = "assignment = 'number-maze'\npoints.l8-optimum = 2\ncases.l4-routes = 400\n\
                    tiles.desert = { distance = 4, time = 6, damage = 3 }";
        let settings = parse_settings(text, &Registry::with_built_ins(), None).unwrap();
        assert_eq!((settings.points["l8-optimum"], settings.cases["l4-routes"]), (2.0, 400));
        assert_eq!(settings.assignment_tables.0["tiles"]["desert"]["distance"], 4);
    }
}
