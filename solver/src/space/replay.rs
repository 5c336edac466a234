//! Replay of an answer. An ambiguous step follows every move that matches it.

use super::{Cost, Limits, Move, SearchError, StateSpace};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

/// The reason that an answer is not a path from the start to a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplayFailure {
    /// The list of positions is empty, or its first element is not the position of the start.
    WrongStart,
    /// No move matches an element of the answer.
    IllegalMove {
        /// The zero-based index of the label or position in the answer.
        index: usize,
    },
    /// Every move is legal, but the last state is not a goal.
    GoalNotReached,
}

/// The cheapest interpretation of an answer or, after a failure, of its legal prefix.
#[derive(Clone, Debug, PartialEq)]
pub struct Replay<State> {
    /// The states visited. The first is always the start.
    pub states: Vec<State>,
    /// The cost of the moves between `states`.
    pub cost: Cost,
    /// `None` if the answer leads from the start to a goal.
    pub failure: Option<ReplayFailure>,
}

type ReplayResult<S> = Result<Replay<<S as StateSpace>::State>, SearchError<<S as StateSpace>::Error>>;

/// Replays a sequence of move labels.
pub fn replay_labels<S: StateSpace>(space: &S, labels: &[S::Label], limits: Limits) -> ReplayResult<S> {
    let start = space.get_start().map_err(SearchError::Rules)?;
    replay_steps(space, start, 0..labels.len(), limits, |index, step| Ok(step.label == labels[index]))
}

/// Replays a sequence of positions that includes both ends.
pub fn replay_positions<S: StateSpace>(
    space: &S,
    positions: &[S::Position],
    limits: Limits,
) -> ReplayResult<S> {
    let start = space.get_start().map_err(SearchError::Rules)?;
    if positions.first() != Some(&space.get_position(&start).map_err(SearchError::Rules)?) {
        return Ok(Replay {
            states: vec![start],
            cost: Cost::ZERO,
            failure: Some(ReplayFailure::WrongStart),
        });
    }
    replay_steps(space, start, 1..positions.len(), limits, |index, step| {
        Ok(space.get_position(&step.target)? == positions[index])
    })
}

struct Visit<State> {
    state: State,
    cost: Cost,
    parent: Option<usize>,
}

fn replay_steps<S: StateSpace>(
    space: &S,
    start: S::State,
    indices: std::ops::Range<usize>,
    limits: Limits,
    matches_step: impl Fn(usize, &Move<S::Label, S::State>) -> Result<bool, S::Error>,
) -> ReplayResult<S> {
    let mut visits = vec![Visit { state: start, cost: Cost::ZERO, parent: None }];
    // `visits[layer_start..]` are the states that the steps so far can end in.
    let mut layer_start = 0;
    let mut next_layer = IndexMap::<S::State, (Cost, usize), FxBuildHasher>::default();
    let mut moves = Vec::new();
    for index in indices {
        for (parent, visit) in visits.iter().enumerate().skip(layer_start) {
            space.list_moves(&visit.state, &mut moves).map_err(SearchError::Rules)?;
            for step in moves.drain(..) {
                if matches_step(index, &step).map_err(SearchError::Rules)? {
                    step.cost.validate()?;
                    let cost = visit.cost + step.cost;
                    let best = next_layer.entry(step.target).or_insert((cost, parent));
                    if cost.to_f64() < best.0.to_f64() {
                        *best = (cost, parent);
                    }
                }
            }
            // Only alternatives count, so an unambiguous answer of any length is within the limit.
            if visits.len() + next_layer.len() > limits.max_states as usize + index + 2 {
                return Err(SearchError::TooManyStates(limits.max_states));
            }
        }
        if next_layer.is_empty() {
            return Ok(trace_cheapest(
                &visits,
                &visits[layer_start..],
                Some(ReplayFailure::IllegalMove { index }),
            ));
        }
        layer_start = visits.len();
        let layer = next_layer.drain(..);
        visits.extend(layer.map(|(state, (cost, parent))| Visit { state, cost, parent: Some(parent) }));
    }
    let mut goals = Vec::new();
    for visit in &visits[layer_start..] {
        if space.is_goal(&visit.state).map_err(SearchError::Rules)? {
            goals.push(visit);
        }
    }
    Ok(if goals.is_empty() {
        trace_cheapest(&visits, &visits[layer_start..], Some(ReplayFailure::GoalNotReached))
    } else {
        trace_cheapest(&visits, goals, None)
    })
}

fn trace_cheapest<'a, State: Clone>(
    visits: &'a [Visit<State>],
    candidates: impl IntoIterator<Item = &'a Visit<State>>,
    failure: Option<ReplayFailure>,
) -> Replay<State> {
    let last = candidates.into_iter().min_by(|a, b| a.cost.to_f64().total_cmp(&b.cost.to_f64()));
    let path = std::iter::successors(last, |visit| visit.parent.map(|parent| &visits[parent]));
    let mut states: Vec<State> = path.map(|visit| visit.state.clone()).collect();
    states.reverse();
    Replay { states, cost: last.map_or(Cost::ZERO, |visit| visit.cost), failure }
}
