//! `public/badge.svg`: one submission's score, or the mean of a class.

use super::cohort::Cohort;
use super::statistics::ScoreDistribution;
use crate::model::results::Results;
use crate::support::text::format_score;
use anyhow::Result;
use askama::Template;

#[derive(Template)]
#[template(path = "report/badge.svg")]
struct Badge {
    label: String,
    value: String,
    color: &'static str,
}

/// In pixels, with margins. The template stretches its text to fit.
fn estimate_text_width(text: &str) -> usize {
    text.len() * 13 / 2 + 12
}

pub fn render_badge(results: &Results) -> Result<Vec<u8>> {
    // A partial score is never averaged with a full one.
    let cohorts = Cohort::list_cohorts(results);
    let is_partial = cohorts.first().is_some_and(|cohort| cohort.is_partial);
    let comparable_cohorts = cohorts.into_iter().filter(|cohort| cohort.is_partial == is_partial);
    let rows: Vec<_> = comparable_cohorts.flat_map(|cohort| cohort.rows).collect();
    let mean = ScoreDistribution::from_submissions(&rows).map(|distribution| distribution.compute_mean());
    let badge = Badge {
        label: format!(
            "{}{}score",
            if rows.len() > 1 { "mean " } else { "" },
            if is_partial { "partial " } else { "" }
        ),
        value: mean.map_or("none".into(), |mean| format!("{} / 100", format_score(mean))),
        color: match mean {
            None => "#6b7280",
            Some(90.0..) => "#1a7f4b",
            Some(50.0..) => "#946200",
            Some(_) => "#b3362b",
        },
    };
    Ok(badge.render()?.into_bytes())
}
