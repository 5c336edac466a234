//! The explored part of a state space, with states, labels and positions replaced by indices.

use super::Cost;
use std::ops::Range;

/// A move in a [`Graph`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The index of the state after the move.
    pub target: u32,
    /// An index into [`Exploration::labels`](super::Exploration::labels).
    pub label: u32,
    /// The cost of the move.
    pub cost: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Node {
    /// `None` until the state is expanded.
    pub edges: Option<Range<u32>>,
    pub position: u32,
    pub is_goal: bool,
    /// The least cost from the start; an upper bound until the state is expanded.
    pub distance: f64,
    /// The fewest moves that achieve `distance`.
    pub depth: u32,
}

/// A path from the start to a goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Route {
    /// The moves, in order.
    pub edges: Vec<Edge>,
    /// The sum of their costs.
    pub cost: Cost,
}

impl Route {
    /// Iterates over the state indices, including both ends.
    pub fn iter_states(&self) -> impl Iterator<Item = u32> {
        std::iter::once(Graph::START).chain(self.edges.iter().map(|edge| edge.target))
    }
}

/// An explicit graph of states, numbered in order of discovery.
///
/// Methods that take a state index panic if it is not below [`count_states`](Self::count_states).
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// For each state, its index in the order of `StateSpace::compare_states`.
    pub(super) state_ranks: Vec<u32>,
    pub(super) optimum: Option<Route>,
    pub(super) expanded_count: usize,
    pub(super) label_count: usize,
    pub(super) position_count: usize,
    pub(super) has_float_costs: bool,
}

impl Graph {
    /// The index of the initial state.
    pub const START: u32 = 0;

    /// Returns a least-cost path with the fewest moves, or `None` if no goal is reachable.
    pub fn get_optimum(&self) -> Option<&Route> {
        self.optimum.as_ref()
    }

    /// Counts the discovered states.
    pub fn count_states(&self) -> usize {
        self.nodes.len()
    }

    /// Counts the states whose moves were listed.
    pub fn count_expanded_states(&self) -> usize {
        self.expanded_count
    }

    /// Counts the listed moves.
    pub fn count_moves(&self) -> usize {
        self.edges.len()
    }

    /// Tests whether every reachable state was expanded. This always holds when there is no path.
    pub fn is_complete(&self) -> bool {
        self.expanded_count == self.nodes.len()
    }

    /// Tests whether any listed move has a [`Cost::Float`].
    pub fn has_float_costs(&self) -> bool {
        self.has_float_costs
    }

    /// Returns the moves from `state`, or `None` if it was not expanded.
    pub fn get_edges(&self, state: u32) -> Option<&[Edge]> {
        let range = self.nodes[state as usize].edges.as_ref()?;
        Some(&self.edges[range.start as usize..range.end as usize])
    }

    /// Returns the moves from `state`, treating an unexpanded state as a dead end.
    pub(super) fn get_known_edges(&self, state: u32) -> &[Edge] {
        self.get_edges(state).unwrap_or_default()
    }

    /// Tests whether some position belongs to more than one state.
    pub fn has_shared_positions(&self) -> bool {
        self.position_count < self.nodes.len()
    }

    /// Tests whether all listed moves have the same cost.
    pub fn has_uniform_costs(&self) -> bool {
        self.edges.iter().all(|edge| edge.cost == self.edges[0].cost)
    }

    /// Tests whether `cost` is greater than `optimum` under the comparison of this graph's cost type.
    pub(super) fn exceeds_cost(&self, cost: f64, optimum: f64) -> bool {
        self.convert_cost(cost).exceeds(self.convert_cost(optimum))
    }

    /// Returns an index into [`Exploration::positions`](super::Exploration::positions).
    pub fn get_position(&self, state: u32) -> u32 {
        self.nodes[state as usize].position
    }

    /// Tests whether `state` is a goal.
    pub fn is_goal(&self, state: u32) -> bool {
        self.nodes[state as usize].is_goal
    }

    /// Converts a sum of edge costs to the cost type of this graph.
    pub fn convert_cost(&self, value: f64) -> Cost {
        if self.has_float_costs { Cost::Float(value) } else { Cost::Integer(value as i64) }
    }
}

/// Maps each element of the permutation `order` to its index.
pub(super) fn invert_permutation(order: &[u32]) -> Vec<u32> {
    let mut ranks = vec![0; order.len()];
    for (rank, &element) in (0..).zip(order) {
        ranks[element as usize] = rank;
    }
    ranks
}
