//! `public/index.html`. Its template is given only what may be published.

use super::chart::Series;
use super::cohort::Cohort;
use super::page::{PageAssets, SCOREBOARD_ASSETS};
use super::progress::{CheckProgress, ClassChart, ClassProgress};
use super::pseudonym;
use super::statistics::ScoreDistribution;
use crate::model::results::{Results, Status, Submission, round_score};
use crate::support::text::{format_score, pluralize};
use anyhow::Result;
use askama::Template;
use std::cmp::Ordering;

#[derive(Template)]
#[template(path = "report/scoreboard.html")]
struct Page {
    assets: &'static PageAssets,
    has_names: bool,
    is_ranked_by_time: bool,
    boards: Vec<Board>,
}

struct Board {
    title: String,
    update_time: Option<String>,
    distribution: Option<ScoreDistribution>,
    chart: Option<ClassChart>,
    rows: Vec<ScoreboardRow>,
    checks: Vec<CheckProgress>,
    missing_count: usize,
    ungraded_count: usize,
}

struct ScoreboardRow {
    rank: usize,
    name: String,
    /// The raw score: the final score would reveal late penalties and staff adjustments.
    score: f64,
    max_score: f64,
    /// Rounded as it is displayed, so that equal times share a rank.
    seconds: f64,
    series: Series,
}

pub fn render_page(results: &Results) -> Result<Vec<u8>> {
    let page = Page {
        assets: &SCOREBOARD_ASSETS,
        has_names: results.public_names,
        is_ranked_by_time: results.rank_by_time,
        boards: Cohort::list_cohorts(results).iter().map(|cohort| build_board(results, cohort)).collect(),
    };
    Ok(page.render()?.into_bytes())
}

fn build_board(results: &Results, cohort: &Cohort) -> Board {
    let progress = ClassProgress::new(results, cohort);
    let build_row = |Submission { student, grade, .. }: &Submission| {
        let name = match results.public_names {
            true => student.name.as_ref().unwrap_or(&student.id).clone(),
            false => pseudonym::generate_pseudonym(&results.pseudonym_key, &student.id),
        };
        Some(ScoreboardRow {
            rank: 1,
            name,
            score: grade.score?,
            max_score: grade.max_score,
            seconds: round_score(grade.solving_seconds),
            series: progress.plot_student(&student.id),
        })
    };
    let mut rows: Vec<ScoreboardRow> = cohort.rows.iter().copied().filter_map(build_row).collect();
    assign_ranks(&mut rows, results.rank_by_time);
    let count_status = |status| cohort.rows.iter().filter(|row| row.grade.status == status).count();
    Board {
        title: cohort.format_title(),
        update_time: progress.format_update_time(),
        distribution: ScoreDistribution::from_submissions(&cohort.rows),
        chart: progress.plot_class(),
        rows,
        checks: progress.plot_checks(cohort),
        missing_count: count_status(Status::Missing),
        ungraded_count: count_status(Status::NotGraded),
    }
}

/// Sorts `rows` by score. If `is_ranked_by_time`, solving time orders the full scores.
fn assign_ranks(rows: &mut [ScoreboardRow], is_ranked_by_time: bool) {
    let compare_rows = |left: &ScoreboardRow, right: &ScoreboardRow| {
        let is_timed = is_ranked_by_time && left.score >= left.max_score;
        let time_order = if is_timed { left.seconds.total_cmp(&right.seconds) } else { Ordering::Equal };
        right.score.total_cmp(&left.score).then(time_order)
    };
    // Ties are ordered by displayed name, since id order would link pseudonyms to a class list.
    rows.sort_by(|left, right| compare_rows(left, right).then_with(|| left.name.cmp(&right.name)));
    for index in 1..rows.len() {
        let previous = &rows[index - 1];
        rows[index].rank =
            if compare_rows(previous, &rows[index]).is_eq() { previous.rank } else { index + 1 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn solving_time_ranks_only_full_scores_and_only_if_enabled() {
        for (is_ranked_by_time, expected) in [(false, "a1 b1 c1 d4 e4"), (true, "b1 c1 a3 d4 e4")] {
            let inputs =
                [("e", 90.0, 0.1), ("d", 90.0, 0.2), ("c", 100.0, 0.5), ("b", 100.0, 0.5), ("a", 100.0, 0.9)];
            let mut rows = inputs.map(|(name, score, seconds)| ScoreboardRow {
                rank: 1,
                name: name.into(),
                score,
                max_score: 100.0,
                seconds,
                series: Series::default(),
            });
            assign_ranks(&mut rows, is_ranked_by_time);
            assert_eq!(rows.map(|row| format!("{}{}", row.name, row.rank)).join(" "), expected);
        }
    }
}
