//! What the judge needs from an assignment's rules, in addition to the state space.

use crate::protocol::WireValue;
use anyhow::Result;
use solver::space::{Cost, Limits, Replay, SearchError, StateSpace, replay_labels};

/// The rules of one case, with conversions between their values and those of an answer.
pub trait JudgeRules: StateSpace<Error: Into<anyhow::Error>> + Sized {
    /// `None` if no move can have the label `text`.
    fn parse_label(&self, text: &str) -> Option<Self::Label>;

    fn format_label(&self, label: &Self::Label) -> String;

    /// `None` if no state can have the position `value`.
    fn decode_position(&self, value: &WireValue) -> Option<Self::Position>;

    fn encode_position(&self, position: &Self::Position) -> Result<WireValue>;

    /// The one-character labels of the whole assignment, and not only of this case. In a `moves` answer, all other
    /// characters are ignored.
    fn get_move_alphabet(&self) -> &[char];

    /// Native rules may replace this with a faster equivalent.
    fn replay_moves(&self, labels: &[Self::Label]) -> Result<Replay<Self::State>> {
        replay_labels(self, labels, Limits::default()).map_err(convert_search_error)
    }

    /// Why `labels` do not lead to a goal, if the rules can be more specific than the judge.
    fn explain_invalid_moves(&self, _labels: &[Self::Label]) -> Option<String> {
        None
    }

    /// `labels` with rows and columns swapped, if that has a meaning.
    fn transpose_moves(&self, _labels: &[Self::Label]) -> Option<Vec<Self::Label>> {
        None
    }
}

/// One optimal path.
pub struct ReferencePath<'a, Label> {
    /// Empty if the start is a goal.
    pub labels: &'a [Label],
    pub cost: Cost,
}

pub(super) fn convert_search_error<E: Into<anyhow::Error>>(error: SearchError<E>) -> anyhow::Error {
    match error {
        SearchError::Rules(error) => error.into(),
        SearchError::TooManyStates(limit) => anyhow::anyhow!("replaying the answer exceeds {limit} states"),
        SearchError::TooManyMoves(limit) => anyhow::anyhow!("replaying the answer exceeds {limit} moves"),
        SearchError::InvalidCost(cost) => anyhow::anyhow!("the rules give a move the invalid cost {cost}"),
        SearchError::CostOverflow => anyhow::anyhow!("the cost of the answer is 2^53 or more"),
    }
}

/// The characters of `text` that are in `alphabet`, or whose other case is.
pub fn parse_move_characters(text: &str, alphabet: &[char]) -> impl Iterator<Item = char> {
    text.chars().filter_map(|character| {
        let candidates = [character, character.to_ascii_uppercase(), character.to_ascii_lowercase()];
        candidates.into_iter().find(|candidate| alphabet.contains(candidate))
    })
}
