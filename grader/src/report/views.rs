//! The page of `grader show`: one case file, with a tab for each task on it.

use super::figure::{Figure, build_bounded_view};
use super::page::{PageAssets, VIEWER_ASSETS};
use super::terminal;
use crate::assignment::SharedCase;
use crate::model::results::Status;
use crate::run::CaseOutcome;
use crate::support::console::TextStyle;
use crate::support::text::truncate_chars;
use anyhow::Result;
use askama::Template;
use serde_json::Value;

const MAX_LOG_CHARS: usize = 50_000;

#[derive(Template)]
#[template(path = "report/views.html")]
struct Page<'a> {
    assets: &'static PageAssets,
    name: &'a str,
    problem: Option<(&'static str, &'a str)>,
    tabs: Vec<Tab<'a>>,
}

struct Tab<'a> {
    title: String,
    label: String,
    /// `None` if no code ran.
    verdict: Option<(TextStyle, char, String)>,
    /// The expected answer as JSON, shown if there is no view.
    expected: Option<String>,
    figure: Figure<'a>,
}

/// Each of `cases` has its outcome if the student's code ran. `problem` is the reason if it did not.
pub fn render_page(
    name: &str,
    cases: &[(SharedCase, Option<CaseOutcome>)],
    problem: Option<(Status, &str)>,
) -> Result<Vec<u8>> {
    let truncate_log = |outcome: &CaseOutcome| truncate_chars(&outcome.output, MAX_LOG_CHARS);
    let texts: Vec<_> = cases
        .iter()
        .map(|(case, outcome)| (case.render_text(), outcome.as_ref().map(truncate_log)))
        .collect();
    let tabs = cases.iter().zip(&texts).map(|((case, outcome), (picture, log))| {
        let answer = outcome.as_ref().and_then(|outcome| outcome.answer.as_ref());
        let view = build_bounded_view(
            case.as_ref(),
            &answer.map_or(Value::Null, |answer| case.decode_answer(answer)),
        );
        Tab {
            title: view.as_ref().map_or(case.get_check_name().into(), |view| view.title.clone()),
            label: case.format_label(),
            verdict: outcome.as_ref().map(terminal::format_verdict),
            expected: view
                .is_none()
                .then(|| truncate_chars(&case.get_expected_answer().to_string(), MAX_LOG_CHARS)),
            figure: Figure::new(view, picture, log.as_deref()),
        }
    });
    let problem = problem.map(|(status, text)| (terminal::get_problem_heading(status), text));
    Ok(Page { assets: &VIEWER_ASSETS, name, problem, tabs: tabs.collect() }.render()?.into_bytes())
}
