//! The sequence of moves or positions in an answer: its replay, and the explanation of its failure.

use super::answer::Answer;
use super::declaration::ReturnKind;
use super::rules::{JudgeRules, convert_search_error, parse_move_characters};
use crate::protocol::WireValue;
use crate::support::text::truncate_chars;
use anyhow::{Context, Result};
use solver::space::{Limits, Replay, ReplayFailure, replay_positions};

const MAX_QUOTED_MOVES: usize = 40;
const MAX_QUOTED_ITEMS: usize = 16;
const MAX_ITEM_CHARS: usize = 40;

pub enum Route<'a, R: JudgeRules> {
    Moves {
        text: &'a str,
        labels: Vec<R::Label>,
    },
    /// `labels` ends before the first of `texts` that is no label.
    MoveList {
        texts: &'a [String],
        labels: Vec<R::Label>,
    },
    Path(&'a [WireValue]),
}

impl<'a, R: JudgeRules> Route<'a, R> {
    /// A null component is an empty route. `None` if `kind` is the cost.
    pub fn from_answer(rules: &R, answer: &'a Answer, kind: ReturnKind) -> Option<Self> {
        Some(match kind {
            ReturnKind::Moves => {
                let text = answer.moves.as_deref().unwrap_or_default();
                let labels = parse_move_characters(text, rules.get_move_alphabet())
                    .filter_map(|character| rules.parse_label(character.encode_utf8(&mut [0; 4])));
                Self::Moves { text, labels: labels.collect() }
            }
            ReturnKind::MoveList => {
                let texts = answer.move_list.as_deref().unwrap_or_default();
                Self::MoveList {
                    texts,
                    labels: texts.iter().map_while(|text| rules.parse_label(text)).collect(),
                }
            }
            ReturnKind::Path => Self::Path(answer.path.as_deref().unwrap_or_default()),
            ReturnKind::Cost => return None,
        })
    }

    pub fn is_empty(&self) -> bool {
        match self {
            Self::Moves { labels, .. } => labels.is_empty(),
            Self::MoveList { texts, .. } => texts.is_empty(),
            Self::Path(positions) => positions.is_empty(),
        }
    }

    pub fn replay_route(&self, rules: &R) -> Result<Replay<R::State>> {
        match self {
            Self::Moves { labels, .. } => rules.replay_moves(labels),
            Self::MoveList { texts, labels } => {
                Ok(mark_unparsed_step(rules.replay_moves(labels)?, labels.len(), texts.len()))
            }
            Self::Path(positions) => replay_path(rules, positions),
        }
    }

    /// Starts with "you returned".
    pub fn describe_route(&self, rules: &R) -> String {
        match self {
            Self::Moves { text, labels } => {
                let alphabet = rules.get_move_alphabet();
                let moves = format_moves(rules, labels);
                let letters: String = text.chars().filter(|character| character.is_alphabetic()).collect();
                if parse_move_characters(&letters, alphabet).count() == letters.chars().count() {
                    return format!("you returned {moves}");
                }
                let names: Vec<_> = alphabet.iter().map(char::to_string).collect();
                format!(
                    "you returned {:?}, whose letters {} count as the moves {moves}",
                    truncate_chars(text, MAX_QUOTED_MOVES),
                    join_words(&names)
                )
            }
            Self::MoveList { texts, .. } => {
                format!("you returned {}", format_items(texts, |text| format!("{text:?}")))
            }
            Self::Path(positions) => {
                format!("you returned {}", format_items(positions, WireValue::to_string))
            }
        }
    }

    /// `states` is the legal prefix of the route, which then ends in `failure`.
    pub fn explain_failure(&self, rules: &R, states: &[R::State], failure: ReplayFailure) -> Result<String> {
        if let Self::Moves { labels, .. } = self
            && let Some(explanation) = rules.explain_invalid_moves(labels)
        {
            return Ok(explanation);
        }
        let state = states.last().context("a replay has no states")?;
        let position = format_item(&get_wire_position(rules, state)?.to_string());
        let index = match (failure, self) {
            (ReplayFailure::IllegalMove { index }, _) => index,
            (ReplayFailure::WrongStart, _) => {
                return Ok(format!("the path must begin at the start {position}"));
            }
            (ReplayFailure::GoalNotReached, _) => {
                return Ok(format!("the path ends at {position} without reaching the goal"));
            }
        };
        let mut moves = Vec::new();
        rules.list_moves(state, &mut moves).map_err(Into::into)?;
        let mut alternatives = Vec::new();
        for step in &moves {
            let alternative = match self {
                Self::Path(_) => get_wire_position(rules, &step.target)?.to_string(),
                _ => rules.format_label(&step.label),
            };
            if alternatives.len() <= MAX_QUOTED_ITEMS && !alternatives.contains(&alternative) {
                alternatives.push(alternative);
            }
        }
        let (number, step) = match self {
            Self::Moves { labels, .. } => (index + 1, rules.format_label(&labels[index])),
            Self::MoveList { texts, .. } => (index + 1, format!("{:?}", texts[index])),
            Self::Path(positions) => (index, format!("to {}", positions[index])),
        };
        let alternatives = match self {
            _ if alternatives.is_empty() => "which is a dead end".into(),
            Self::Path(_) => format!("whose moves lead to {}", format_items(&alternatives, String::clone)),
            _ => format!("whose moves are {}", format_items(&alternatives, String::clone)),
        };
        Ok(format!("move {number} ({}) is not allowed from {position}, {alternatives}", format_item(&step)))
    }

    /// A parenthesis that names the corrections after which an invalid route is valid, or an empty string.
    pub fn format_hint(&self, rules: &R) -> Result<String> {
        let mut corrections = Vec::new();
        let subject = match self {
            Self::MoveList { texts, labels } if labels.len() < texts.len() => return Ok(String::new()),
            Self::Moves { labels, .. } | Self::MoveList { labels, .. } => {
                let reversed = Some(labels.iter().rev().cloned().collect());
                for (variant, correction) in
                    [(reversed, REVERSED), (rules.transpose_moves(labels), TRANSPOSED)]
                {
                    if let Some(variant) = variant
                        && rules.replay_moves(&variant)?.failure.is_none()
                    {
                        corrections.push(correction);
                    }
                }
                "your moves do"
            }
            Self::Path(positions) => {
                let reversed: Vec<_> = positions.iter().rev().cloned().collect();
                let transposed: Vec<_> = positions.iter().map(transpose_position).collect();
                for (variant, correction) in [(&reversed, REVERSED), (&transposed, TRANSPOSED)] {
                    if replay_path(rules, variant)?.failure.is_none() {
                        corrections.push(correction);
                    }
                }
                if corrections.is_empty() {
                    for (variant, order) in [(*positions, ""), (&reversed[..], "is backwards and ")] {
                        if let Some(ends) = find_missing_ends(rules, variant)? {
                            return Ok(format!(" (your path {order}lacks {ends}; include both ends)"));
                        }
                    }
                }
                "your path does"
            }
        };
        Ok(if corrections.is_empty() {
            String::new()
        } else {
            format!(" (read {}, {subject} reach it)", corrections.join(", or "))
        })
    }
}

const REVERSED: &str = "backwards";
const TRANSPOSED: &str = "with rows and columns swapped";

/// `replay` covers the first `parsed_count` of `step_count` steps. The next, if any, matches no move.
fn mark_unparsed_step<S>(replay: Replay<S>, parsed_count: usize, step_count: usize) -> Replay<S> {
    match replay.failure {
        None | Some(ReplayFailure::GoalNotReached) if parsed_count < step_count => {
            Replay { failure: Some(ReplayFailure::IllegalMove { index: parsed_count }), ..replay }
        }
        _ => replay,
    }
}

fn replay_path<R: JudgeRules>(rules: &R, values: &[WireValue]) -> Result<Replay<R::State>> {
    let positions: Vec<_> = values.iter().map_while(|value| rules.decode_position(value)).collect();
    let replay = replay_positions(rules, &positions, Limits::default()).map_err(convert_search_error)?;
    Ok(mark_unparsed_step(replay, positions.len(), values.len()))
}

/// The ends that `positions` need to be a valid path, if nothing else is wrong.
fn find_missing_ends<R: JudgeRules>(rules: &R, positions: &[WireValue]) -> Result<Option<&'static str>> {
    let start = get_wire_position(rules, &rules.get_start().map_err(Into::into)?)?;
    let has_start = positions.first() == Some(&start);
    let replay = replay_path(rules, &[&[start], &positions[usize::from(has_start)..]].concat())?;
    let (Some(ReplayFailure::GoalNotReached), Some(state)) = (replay.failure, replay.states.last()) else {
        return Ok(replay.failure.is_none().then_some("the start"));
    };
    let mut moves = Vec::new();
    rules.list_moves(state, &mut moves).map_err(Into::into)?;
    for step in moves {
        if rules.is_goal(&step.target).map_err(Into::into)? {
            return Ok(Some(if has_start { "the goal" } else { "the start and the goal" }));
        }
    }
    Ok(None)
}

fn transpose_position(position: &WireValue) -> WireValue {
    match *position {
        WireValue::Cell(row, column) => WireValue::Cell(column, row),
        _ => position.clone(),
    }
}

fn get_wire_position<R: JudgeRules>(rules: &R, state: &R::State) -> Result<WireValue> {
    rules.encode_position(&rules.get_position(state).map_err(Into::into)?)
}

/// The abbreviated route of `labels`, as a component of the kind `kind` has it.
pub fn format_route<R: JudgeRules>(rules: &R, labels: &[R::Label], kind: ReturnKind) -> Result<String> {
    Ok(match kind {
        ReturnKind::Moves => format_moves(rules, labels),
        ReturnKind::MoveList => format_items(labels, |label| format!("{:?}", rules.format_label(label))),
        ReturnKind::Cost => format_items(labels, |label| rules.format_label(label)),
        ReturnKind::Path => {
            let states = rules.replay_moves(labels)?.states;
            let positions =
                states.iter().take(MAX_QUOTED_ITEMS + 1).map(|state| get_wire_position(rules, state));
            format_items(&positions.collect::<Result<Vec<_>>>()?, WireValue::to_string)
        }
    })
}

fn format_moves<R: JudgeRules>(rules: &R, labels: &[R::Label]) -> String {
    let text: String =
        labels.iter().take(MAX_QUOTED_MOVES + 1).map(|label| rules.format_label(label)).collect();
    truncate_chars(&text, MAX_QUOTED_MOVES)
}

fn format_item(text: &str) -> String {
    truncate_chars(text, MAX_ITEM_CHARS)
}

fn format_items<T>(items: &[T], to_text: impl Fn(&T) -> String) -> String {
    let mut texts: Vec<_> =
        items.iter().take(MAX_QUOTED_ITEMS).map(|item| format_item(&to_text(item))).collect();
    texts.extend((items.len() > MAX_QUOTED_ITEMS).then(|| "…".into()));
    format!("[{}]", texts.join(", "))
}

fn join_words(words: &[String]) -> String {
    match words {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => words.concat(),
    }
}
