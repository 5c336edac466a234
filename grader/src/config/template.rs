//! The `grader.toml` that `grader init` writes.

use crate::assignment::{CheckSpec, Registry, SharedAssignment};
use crate::model::settings::generate_secret_key;

const PARAGRAPH_SEPARATOR: &str = "\n\n";

/// Returns the template with new secrets, and with the settings of `selected`, or else of every assignment.
/// `assignment_directory` is that of a custom `selected`, as the settings file must name it.
pub fn render_template(
    registry: &Registry,
    selected: Option<&SharedAssignment>,
    assignment_directory: Option<&str>,
) -> String {
    let assignments = selected.map_or(registry.iter().as_slice(), std::slice::from_ref);
    let quoted_names: Vec<_> = assignments
        .iter()
        .map(|assignment| {
            toml::Value::from(assignment_directory.unwrap_or(assignment.get_name())).to_string()
        })
        .collect();
    let comment_prefix = if selected.is_some() { "" } else { "#" };
    // 53 bits are exact in TOML and in every JSON parser.
    let seed = rand::random::<u64>() >> 11;
    let get_case_count = |check: &CheckSpec| (check.case_count > 0).then_some(check.case_count as f64);
    merge_templates(assignments)
        .replace("seed = 0", &format!("seed = {seed}"))
        .replace("{key}", &generate_secret_key())
        .replace("{assignment_names}", &quoted_names.join(" or "))
        .replace("#assignment = \"\"", &format!("{comment_prefix}assignment = {}", quoted_names[0]))
        .replace("#{points}", &format_check_defaults(assignments, |check| Some(check.points)))
        .replace("#{cases}", &format_check_defaults(assignments, get_case_count))
}

/// Inserts the paragraphs of each assignment into the common template. TOML allows a header only once, so a
/// paragraph that starts like a common one is appended to it.
fn merge_templates(assignments: &[SharedAssignment]) -> String {
    let mut paragraphs: Vec<String> =
        include_str!("template.toml").split(PARAGRAPH_SEPARATOR).map(Into::into).collect();
    let mut assignment_tables = String::new();
    let templates = assignments.iter().map(|assignment| assignment.get_settings_template().trim_end());
    for paragraph in templates.flat_map(|template| template.split_terminator(PARAGRAPH_SEPARATOR)) {
        let header = paragraph.lines().next().unwrap_or_default();
        match paragraphs.iter_mut().find(|common| common.lines().next() == Some(header)) {
            Some(common) => common.push_str(&paragraph[header.len()..]),
            None => assignment_tables.extend([paragraph, PARAGRAPH_SEPARATOR]),
        }
    }
    paragraphs.join(PARAGRAPH_SEPARATOR).replace("#{assignment_tables}\n\n", &assignment_tables)
}

fn format_check_defaults(
    assignments: &[SharedAssignment],
    get_default: impl Fn(&CheckSpec) -> Option<f64>,
) -> String {
    let mut lines = Vec::new();
    for assignment in assignments.iter().rev() {
        let settings: Vec<_> = (assignment.list_checks().iter())
            .filter_map(|check| Some((format!("#{} = {}", check.name, get_default(check)?), &check.title)))
            .collect();
        let width = settings.iter().map(|(setting, _)| setting.len()).max().unwrap_or(0);
        lines.push(format!("\n# {}", assignment.get_name()));
        lines.extend(settings.iter().map(|(setting, title)| format!("{setting:<width$}  # {title}")));
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::parse::parse_settings;
    use crate::model::settings::COMMON_KEYS;
    use std::collections::BTreeSet;

    #[test]
    fn the_template_of_an_assignment_has_exactly_its_keys_and_checks() {
        let registry = Registry::with_built_ins();
        let commented_setting = regex::Regex::new(r"(?m)^#(\S)").unwrap();
        for assignment in registry.iter() {
            let template = render_template(&registry, Some(assignment), None);
            let settings = parse_settings(&template, &registry, None).unwrap();
            assert_eq!(settings.assignment.as_deref(), Some(assignment.get_name()));

            let text = commented_setting.replace_all(&template, "$1");
            let table: toml::Table = text.parse().unwrap();
            let expected_keys = COMMON_KEYS.iter().chain(assignment.list_settings_keys()).copied();
            assert_eq!(table.keys().map(String::as_str).collect::<BTreeSet<_>>(), expected_keys.collect());

            let settings = parse_settings(&text, &registry, None).unwrap();
            let expected_points =
                assignment.list_checks().iter().map(|check| (check.name.clone(), check.points));
            assert_eq!(settings.points, expected_points.collect());
        }
    }
}
