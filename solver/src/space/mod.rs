//! Search and replay over any state space.
//!
//! Calls into the rules dominate the running time, so [`explore_space`] makes each call once and
//! records the result in a [`Graph`], on which everything else runs.

mod analysis;
mod cost;
mod explore;
mod faults;
mod graph;
mod replay;

pub use analysis::Analysis;
pub use cost::Cost;
pub use explore::{Exploration, UnexploredState, explore_space};
pub use faults::{FaultModel, PassOrder, Simulation, TieBreak, simulate_fault};
pub use graph::{Edge, Graph, Route};
pub use replay::{Replay, ReplayFailure, replay_labels, replay_positions};

use std::cmp::Ordering;
use std::hash::Hash;

/// The rules of one case of a search problem. Every method must be deterministic.
pub trait StateSpace {
    /// Everything that determines which moves are available.
    type State: Clone + Eq + Hash;
    /// The name of a move. Several moves from one state may share a label.
    type Label: Clone + Eq + Hash;
    /// The part of a state that appears in a path. Several states may share a position.
    type Position: Clone + Eq + Hash;
    /// A failure of the rules themselves.
    type Error;

    /// Returns the initial state.
    fn get_start(&self) -> Result<Self::State, Self::Error>;

    /// Tests whether a path may end at `state`.
    fn is_goal(&self, state: &Self::State) -> Result<bool, Self::Error>;

    /// Appends the moves from `state` to `moves`, which is empty on entry.
    fn list_moves(
        &self,
        state: &Self::State,
        moves: &mut Vec<Move<Self::Label, Self::State>>,
    ) -> Result<(), Self::Error>;

    /// Returns the position of `state`. A space without separate positions returns the state.
    fn get_position(&self, state: &Self::State) -> Result<Self::Position, Self::Error>;

    /// Compares states in the order of a loop over all of them, such as row-major order for cells.
    ///
    /// It must be a total preorder. Only the fault models use it.
    fn compare_states(&self, left: &Self::State, right: &Self::State) -> Ordering;
}

/// A transition from one state to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Move<Label, State> {
    /// The name of the move.
    pub label: Label,
    /// The state after the move.
    pub target: State,
    /// A finite, non-negative cost.
    pub cost: Cost,
}

/// Bounds on the time and memory of one exploration or replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The number of states that may be discovered before the optimum is known.
    pub max_states: u32,
    /// The number of moves that may be listed before the optimum is known.
    pub max_moves: u32,
    /// Once the optimum is known, exploration continues until this many states are discovered.
    /// Zero stops at the optimum.
    pub optional_states: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_states: 1_000_000, max_moves: 10_000_000, optional_states: 0 }
    }
}

/// The reason that a search or a replay has no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SearchError<E> {
    /// A call into the rules failed.
    #[error(transparent)]
    Rules(E),
    /// [`Limits::max_states`] was exceeded.
    #[error("the search exceeds the limit of {0} states")]
    TooManyStates(u32),
    /// [`Limits::max_moves`] was exceeded.
    #[error("the search exceeds the limit of {0} moves")]
    TooManyMoves(u32),
    /// A move has a negative, infinite or NaN cost.
    #[error("a move has cost {0}; a cost must be finite and at least 0")]
    InvalidCost(Cost),
    /// The cost of the optimal path cannot be represented exactly.
    #[error("the cost of the optimal path is 2^53 or more")]
    CostOverflow,
}
