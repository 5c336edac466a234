//! Judges the edge list of a student's graph against the expected edges.

use super::case::is_close;
use crate::assignment::judge::{JudgeResult, reject_answer};
use crate::model::results::Verdict::{WrongAnswer, WrongCost};
use crate::protocol::Reader;
use std::collections::BTreeMap;

/// The weight of each edge, keyed by its source and target tile indices.
pub type EdgeWeights = BTreeMap<(usize, usize), f64>;

/// What a driver sends for null. Any other negative number is an object that is none of the case's tiles.
pub const NO_TILE: i32 = -1;

/// `graph_name`, `format_tile` and `rule`, which states what edges are expected, are used in messages.
pub fn judge_edges(
    answer: &mut Reader,
    expected: &EdgeWeights,
    graph_name: &str,
    format_tile: impl Fn(usize) -> String,
    rule: &str,
) -> JudgeResult {
    let Some(actual) = answer.read_list(|edge| Ok((edge.read_i32()?, edge.read_i32()?, edge.read_f64()?)))?
    else {
        return reject_answer(
            WrongAnswer,
            format!("{graph_name} is null, or its getAllEdges() returned null"),
        );
    };
    let format_edge = |(from, to)| format!("{} → {}", format_tile(from), format_tile(to));
    let mut missing = expected.clone();
    for (from, to, weight) in actual {
        let (Ok(from), Ok(to)) = (usize::try_from(from), usize::try_from(to)) else {
            return reject_answer(
                WrongAnswer,
                format!(
                    "{graph_name} lists an edge that is null, or has an end that is not one of the given tiles"
                ),
            );
        };
        let edge = (from, to);
        match missing.remove(&edge) {
            Some(expected_weight) if is_close(weight, expected_weight) => {}
            Some(expected_weight) => {
                return reject_answer(
                    WrongCost,
                    format!(
                        "in {graph_name}, the edge {} weighs {weight}, not {expected_weight}; {rule}",
                        format_edge(edge)
                    ),
                );
            }
            None if expected.contains_key(&edge) => {
                return reject_answer(
                    WrongAnswer,
                    format!("{graph_name} lists the edge {} twice", format_edge(edge)),
                );
            }
            None => {
                return reject_answer(
                    WrongAnswer,
                    format!(
                        "{graph_name} lists an edge {} that should not be there; {rule}",
                        format_edge(edge)
                    ),
                );
            }
        }
    }
    match missing.into_keys().next() {
        Some(edge) => {
            reject_answer(WrongAnswer, format!("{graph_name} lacks the edge {}; {rule}", format_edge(edge)))
        }
        None => Ok(()),
    }
}
