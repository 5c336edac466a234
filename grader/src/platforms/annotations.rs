//! GitHub Actions annotations on the lines at which a submission fails.

use crate::model::results::{CheckResult, Grade, Status};
use crate::model::source::Source;
use crate::support::text::{escape_multiline, pattern, truncate_chars};

/// GitHub shows at most this many annotations of each level for a step.
const MAX_ANNOTATION_COUNT: usize = 10;
const MAX_MESSAGE_CHARS: usize = 2000;

pattern!(LOCATION, r"^(\S.*?):([0-9]+)(?::|$)");

struct Annotation<'a> {
    path: Option<&'a str>,
    line: Option<u32>,
    title: String,
    message: String,
}

/// Escapes `text` so that it cannot end the workflow command or start another.
fn escape_message(text: &str) -> String {
    escape_multiline(text).replace("##[", "## [").replace('%', "%25").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}

impl Annotation<'_> {
    fn format_command(&self) -> String {
        let file = self.path.map(|path| format!(",file={}", escape_property(path))).unwrap_or_default();
        let line = self.line.map(|line| format!(",line={line}")).unwrap_or_default();
        let message = escape_message(&truncate_chars(&self.message, MAX_MESSAGE_CHARS));
        format!("::error title={}{file}{line}::{message}\n", escape_property(&self.title))
    }
}

/// The source path and line number with which `text` starts.
fn parse_location<'a>(text: &str, sources: &'a [Source]) -> Option<(&'a str, u32)> {
    let parts = LOCATION.captures(text)?;
    let find_source =
        |get_name: fn(&Source) -> &str| sources.iter().find(|source| get_name(source) == &parts[1]);
    let source = find_source(|source| &source.path).or_else(|| find_source(|source| &source.name))?;
    Some((&source.path, parts[2].parse().ok()?))
}

/// One annotation for each located compiler error in `problem`, or else one for all of it.
fn annotate_problem<'a>(status: Status, problem: &str, sources: &'a [Source]) -> Vec<Annotation<'a>> {
    let mut annotations: Vec<Annotation> = Vec::new();
    for text in problem.lines().filter(|_| status == Status::CompileError) {
        if let Some((path, line)) = parse_location(text, sources) {
            annotations.push(Annotation {
                path: Some(path),
                line: Some(line),
                title: status.to_string(),
                message: text.into(),
            });
        } else if let Some(previous) = annotations.last_mut() {
            previous.message.extend(["\n", text]);
        }
    }
    if annotations.is_empty() {
        annotations.push(Annotation {
            path: None,
            line: None,
            title: status.to_string(),
            message: problem.into(),
        });
    }
    annotations
}

/// A wrong answer has no line, so its annotation is on the first source.
fn annotate_check<'a>(check: &CheckResult, sources: &'a [Source]) -> Annotation<'a> {
    let failure = check.failures.iter().find(|failure| failure.location.is_some()).or(check.failures.first());
    let location = failure.and_then(|failure| parse_location(failure.location.as_deref()?, sources));
    let description =
        failure.map(|failure| format!("On this {}: {}\n{}", failure.label, failure.message, failure.picture));
    Annotation {
        path: location.map(|(path, _)| path).or(sources.first().map(|source| source.path.as_str())),
        line: location.map(|(_, line)| line),
        title: check.format_title(),
        message: description.or(check.remark.clone()).unwrap_or_else(|| check.format_failed_verdicts()),
    }
}

/// The workflow commands for the problem of `grade`, or for each check that loses points. Each is one line.
pub fn render_annotations(grade: &Grade, sources: &[Source]) -> String {
    let mut annotations = match &grade.problem {
        Some(problem) => annotate_problem(grade.status, problem, sources),
        None => grade
            .checks
            .iter()
            .filter(|check| check.loses_points())
            .map(|check| annotate_check(check, sources))
            .collect(),
    };
    let mut seen_locations = std::collections::HashSet::new();
    annotations.retain(|annotation| {
        annotation.line.is_none() || seen_locations.insert((annotation.path, annotation.line))
    });
    annotations.sort_by_key(|annotation| annotation.line.is_none());
    annotations.iter().take(MAX_ANNOTATION_COUNT).map(Annotation::format_command).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compile_error_is_one_command_whatever_its_path_and_text() {
        let sources = [Source {
            path: "a,b/Main.java".into(),
            name: "Main.java".into(),
            text: String::new(),
            provides: Vec::new(),
        }];
        let problem = "Main.java:3: 100%0A wrong\n::notice::text\r##[group]".to_owned();
        assert_eq!(
            render_annotations(&Grade::without_checks(Status::CompileError, None, problem), &sources),
            "::error title=compile-error,file=a%2Cb/Main.java,line=3::Main.java:3: 100%250A wrong%0A::notice::text\\r## [group]\n"
        );
    }
}
