//! The judge's verdicts and messages.

use super::*;
use crate::assignment::judge::JudgeError;
use crate::protocol::WireValue;
use anyhow::{Error, Result, ensure};
use solver::space::{Cost, Move, StateSpace};
use std::cmp::Ordering;

/// The states 0 to 3 of one row, where 3 is the goal. `S` moves by 1 at a cost of 0.1, and `J` by 2 at a cost of 0.5.
struct RowRules {
    start: i32,
}

impl StateSpace for RowRules {
    type State = i32;
    type Label = char;
    type Position = i32;
    type Error = Error;

    fn get_start(&self) -> Result<i32> {
        Ok(self.start)
    }

    fn is_goal(&self, state: &i32) -> Result<bool> {
        Ok(*state == 3)
    }

    fn list_moves(&self, state: &i32, moves: &mut Vec<Move<char, i32>>) -> Result<()> {
        ensure!(*state >= 0, "the state is negative");
        let all_moves = [('S', 1, 0.1), ('J', 2, 0.5)].map(|(label, length, cost)| Move {
            label,
            target: state + length,
            cost: Cost::Float(cost),
        });
        moves.extend(all_moves.into_iter().filter(|step| step.target <= 3));
        Ok(())
    }

    fn get_position(&self, state: &i32) -> Result<i32> {
        Ok(*state)
    }

    fn compare_states(&self, left: &i32, right: &i32) -> Ordering {
        left.cmp(right)
    }
}

impl JudgeRules for RowRules {
    fn parse_label(&self, text: &str) -> Option<char> {
        text.parse().ok()
    }

    fn format_label(&self, label: &char) -> String {
        label.to_string()
    }

    fn decode_position(&self, value: &WireValue) -> Option<i32> {
        if let WireValue::Cell(0, column) = value { Some(*column) } else { None }
    }

    fn encode_position(&self, column: &i32) -> Result<WireValue> {
        Ok(WireValue::Cell(0, *column))
    }

    fn get_move_alphabet(&self) -> &[char] {
        &['S', 'J']
    }
}

/// `reference` is the labels and the cost of the reference path.
fn describe_outcome(
    returns: &[ReturnKind],
    start: i32,
    reference: Option<(&[char], f64)>,
    answer: &Answer,
) -> String {
    let reference = reference.map(|(labels, cost)| ReferencePath { labels, cost: Cost::Float(cost) });
    match Function::new("solve", Vec::new(), returns.into()).judge_answer(
        &RowRules { start },
        reference,
        answer,
    ) {
        Ok(()) => "accepted".into(),
        Err(JudgeError::Rejected(error)) => format!("{}: {}", error.verdict, error.message),
        Err(JudgeError::Internal(error)) => format!("internal: {error}"),
    }
}

fn create_path_answer(columns: &[i32], cost: f64) -> Answer {
    let path = columns.iter().map(|&column| WireValue::Cell(0, column)).collect();
    Answer { path: Some(path), cost: Some(cost), ..Answer::default() }
}

const REFERENCE: Option<(&[char], f64)> = Some((&['S'; 3], 0.1 + 0.1 + 0.1));
const PATH_AND_COST: &[ReturnKind] = &[ReturnKind::Path, ReturnKind::Cost];

#[test]
fn each_fault_of_a_path_is_explained() {
    for (columns, cost, expected) in [
        (&[0, 1, 2, 3][..], 0.300_000_1, "accepted"),
        (
            &[0, 1, 2, 3],
            0.31,
            "wrong-answer: your path is a best one, but it costs 0.3, and you reported 0.31",
        ),
        (&[0, 1, 2, 3], f64::NAN, "you reported NaN"),
        (&[0, 2, 3], 0.3, "not-minimal: you returned [(0, 0), (0, 2), (0, 3)], which costs 0.6"),
        (&[0, 3], 0.3, "move 1 (to (0, 3)) is not allowed from (0, 0), whose moves lead to [(0, 1), (0, 2)]"),
        (&[3, 2, 1, 0], 0.3, "(read backwards, your path does reach it)"),
        (&[1, 2, 3], 0.3, "(your path lacks the start; include both ends)"),
        (&[0, 1, 2], 0.3, "(your path lacks the goal; include both ends)"),
        (&[2, 1], 0.3, "(your path is backwards and lacks the start and the goal; include both ends)"),
        (
            &[],
            0.3,
            "missed-path: you returned no path; [(0, 0), (0, 1), (0, 2), (0, 3)] reaches the goal in 3 moves, at a cost of 0.3",
        ),
    ] {
        let actual = describe_outcome(PATH_AND_COST, 0, REFERENCE, &create_path_answer(columns, cost));
        assert!(actual.contains(expected), "{actual}");
    }
}

#[test]
fn a_start_at_the_goal_is_a_path_of_one_position() {
    let describe =
        |columns| describe_outcome(PATH_AND_COST, 3, Some((&[], 0.0)), &create_path_answer(columns, 0.0));
    assert_eq!(describe(&[3]), "accepted");
    assert_eq!(
        describe(&[]),
        "missed-path: you returned no path; the start is the goal, so the path is [(0, 3)]"
    );
}

#[test]
fn a_step_after_the_goal_that_is_no_label_is_invalid() {
    let answer =
        Answer { move_list: Some(["S", "S", "S", "done"].map(String::from).into()), ..Answer::default() };
    let actual = describe_outcome(&[ReturnKind::MoveList], 0, REFERENCE, &answer);
    assert!(actual.contains("move 4 (\"done\") is not allowed from (0, 3), which is a dead end"), "{actual}");
}

#[test]
fn a_lone_cost_is_compared_with_the_reference() {
    for (reference, cost, expected) in [
        (REFERENCE, Some(0.3), "accepted"),
        (
            REFERENCE,
            Some(0.2),
            "wrong-answer: you returned 0.2; the least cost is 0.3, with the moves [S, S, S]",
        ),
        (REFERENCE, Some(-1.0), "missed-path: you returned -1, which means no path"),
        (None, Some(-1.0), "accepted"),
        (None, Some(f64::INFINITY), "wrong-answer: you returned inf; there is no path, so the answer is -1"),
        (None, None, "wrong-answer: you returned null, not a number"),
    ] {
        let actual =
            describe_outcome(&[ReturnKind::Cost], 0, reference, &Answer { cost, ..Answer::default() });
        assert!(actual.starts_with(expected), "{actual}");
    }
}

#[test]
fn a_wrong_reference_or_an_error_in_the_rules_is_internal() {
    for (start, reference, columns) in [
        (0, None, &[0, 1, 2, 3][..]),
        (0, Some((&['S', 'J'][..], 0.6)), &[0, 1, 2, 3]),
        (-1, REFERENCE, &[-1, 0]),
    ] {
        let actual = describe_outcome(PATH_AND_COST, start, reference, &create_path_answer(columns, 0.3));
        assert!(actual.starts_with("internal"), "{actual}");
    }
}
