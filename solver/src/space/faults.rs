//! Fault models: classic wrong searches, simulated on an explored graph.
//!
//! An unexpanded state is a dead end, so a simulation is exact only if the graph is complete.

use super::graph::invert_permutation;
use super::{Cost, Edge, Graph};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A search with one fault. Unless stated otherwise, it is Dijkstra's algorithm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaultModel {
    /// Returns the first path that a depth-first search finds.
    DepthFirst,
    /// Breadth-first search, which ignores costs.
    FewestMoves,
    /// Never improves the first path found to a state.
    FirstDiscoveryFinal,
    /// Stops when a goal is discovered, not when it is removed from the queue.
    GoalOnDiscovery,
    /// Orders the queue by the cost of the last move, not of the path.
    Greedy,
    /// Relaxes the moves of every state a fixed number of times.
    RelaxationPasses {
        /// The order of the states within a pass.
        order: PassOrder,
        /// The number of passes.
        pass_count: u32,
    },
    /// Keeps one distance and one visited flag for each position, not for each state.
    VisitedByPosition,
    /// Ignores paths with more moves than this.
    DepthCap(u32),
    /// Ignores paths that cost more than this.
    CostCap(f64),
    /// Rounds the cost of each move to the nearest multiple of this unit.
    RoundedCosts(f64),
    /// Rounds the cost of each move down to an integer.
    TruncatedCosts,
    /// Ignores an improvement of at most this amount.
    Epsilon(f64),
    /// Records an improvement, but leaves the state's key in the queue unchanged.
    KeyNeverLowered,
    /// Never takes a move with this label index.
    MissingLabel(u32),
}

/// The order in which a pass of relaxation visits the states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PassOrder {
    /// The order of discovery by a breadth-first search.
    BreadthFirst,
    /// The order of [`StateSpace::compare_states`](super::StateSpace::compare_states).
    Ascending,
    /// The reverse of `Ascending`.
    Descending,
}

impl PassOrder {
    /// Every order.
    pub const ALL: [Self; 3] = [Self::BreadthFirst, Self::Ascending, Self::Descending];

    /// Returns the index of each state within a pass.
    pub(super) fn rank_states(self, graph: &Graph) -> Vec<u32> {
        match self {
            Self::Ascending => graph.state_ranks.clone(),
            Self::Descending => {
                graph.state_ranks.iter().map(|rank| graph.count_states() as u32 - 1 - rank).collect()
            }
            Self::BreadthFirst => {
                let mut is_discovered = vec![false; graph.count_states()];
                is_discovered[Graph::START as usize] = true;
                let mut order = vec![Graph::START];
                for index in 0..graph.count_states() {
                    for edge in graph.get_known_edges(order[index]) {
                        if !std::mem::replace(&mut is_discovered[edge.target as usize], true) {
                            order.push(edge.target);
                        }
                    }
                }
                invert_permutation(&order)
            }
        }
    }
}

/// The order in which a search tries moves and removes equal keys from its queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieBreak {
    /// Moves as listed; the oldest entry first.
    Listed,
    /// Moves in reverse; the oldest entry first.
    Reversed,
    /// Moves from the middle of the list; the newest entry first.
    NewestFirst,
    /// Moves in reverse from the middle of the list; the least state first, as in a heap of tuples.
    LeastStateFirst,
}

impl TieBreak {
    /// Every order.
    pub const ALL: [Self; 4] = [Self::Listed, Self::Reversed, Self::NewestFirst, Self::LeastStateFirst];

    fn iter_edges(self, edges: &[Edge]) -> impl Iterator<Item = &Edge> {
        let count = edges.len();
        let offset = if matches!(self, Self::Listed | Self::Reversed) { 0 } else { count / 2 };
        let is_reversed = matches!(self, Self::Reversed | Self::LeastStateFirst);
        (offset..offset + count).map(move |index| {
            let index = if index < count { index } else { index - count };
            &edges[if is_reversed { count - 1 - index } else { index }]
        })
    }
}

/// The result of a fault model on one graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Simulation {
    /// The true cost of the path returned, or `None` if the search finds no path.
    pub cost: Option<Cost>,
    /// Whether the search misses the optimum.
    pub is_defeated: bool,
    /// The number of states finalised with a suboptimal path: how close a case is to defeating the model.
    pub suboptimal_state_count: usize,
}

/// Runs `model` on `graph`.
pub fn simulate_fault(graph: &Graph, model: FaultModel, tie_break: TieBreak) -> Simulation {
    let (cost, suboptimal_state_count) = match model {
        FaultModel::RelaxationPasses { order, pass_count } => run_passes(graph, order, pass_count),
        _ => run_search(graph, model, tie_break),
    };
    let cost = cost.map(|cost| graph.convert_cost(cost));
    let is_defeated =
        graph.get_optimum().is_some_and(|optimum| cost.is_none_or(|cost| cost.exceeds(optimum.cost)));
    Simulation { cost, is_defeated, suboptimal_state_count }
}

fn run_passes(graph: &Graph, order: PassOrder, pass_count: u32) -> (Option<f64>, usize) {
    let states = invert_permutation(&order.rank_states(graph));
    let mut distances = vec![f64::INFINITY; graph.count_states()];
    distances[Graph::START as usize] = 0.0;
    for _ in 0..pass_count {
        for &state in &states {
            for edge in graph.get_known_edges(state) {
                let distance = distances[state as usize] + edge.cost;
                distances[edge.target as usize] = distances[edge.target as usize].min(distance);
            }
        }
    }
    let reached =
        || graph.nodes.iter().zip(distances.iter().copied()).filter(|(_, distance)| distance.is_finite());
    let cost = reached().filter(|(node, _)| node.is_goal).map(|(_, distance)| distance).reduce(f64::min);
    (cost, reached().filter(|(node, distance)| graph.exceeds_cost(*distance, node.distance)).count())
}

/// The best path that a faulty search knows to a state.
#[derive(Clone, Copy)]
struct Record {
    state: u32,
    depth: u32,
    /// The priority, as the faulty search computes it.
    key: f64,
    /// The true cost.
    cost: f64,
    is_closed: bool,
}

impl FaultModel {
    /// Returns the record after `edge`, or `None` if the model does not take it.
    fn extend_record(self, record: &Record, edge: &Edge) -> Option<Record> {
        let (depth, cost) = (record.depth + 1, record.cost + edge.cost);
        let key = match self {
            Self::DepthCap(cap) if depth > cap => return None,
            Self::CostCap(cap) if cost > cap => return None,
            Self::MissingLabel(label) if edge.label == label => return None,
            Self::DepthFirst => f64::from(u32::MAX - depth),
            Self::FewestMoves => f64::from(depth),
            Self::Greedy => edge.cost,
            Self::RoundedCosts(unit) => record.key + (edge.cost / unit).round() * unit,
            Self::TruncatedCosts => record.key + edge.cost.floor(),
            _ => cost,
        };
        Some(Record { state: edge.target, depth, key, cost, is_closed: false })
    }

    fn accepts_improvement(self, old_key: f64, new_key: f64) -> bool {
        match self {
            Self::FirstDiscoveryFinal => false,
            Self::Epsilon(epsilon) => new_key < old_key - epsilon,
            _ => new_key < old_key,
        }
    }
}

fn run_search(graph: &Graph, model: FaultModel, tie_break: TieBreak) -> (Option<f64>, usize) {
    let get_slot =
        |state: u32| if model == FaultModel::VisitedByPosition { graph.get_position(state) } else { state };
    let mut records: Vec<Option<Record>> = vec![None; graph.count_states()];
    let start = get_slot(Graph::START);
    records[start as usize] =
        Some(Record { state: Graph::START, depth: 0, key: 0.0, cost: 0.0, is_closed: false });
    // An entry packs (key, tie-breaker, slot), so that a comparison has no branches.
    let mut queue = BinaryHeap::with_capacity(graph.count_states());
    queue.push(Reverse(u128::from(start)));
    let (mut push_count, mut suboptimal_count) = (0, 0);
    while let Some(Reverse(entry)) = queue.pop() {
        let Some(record) = records[entry as u32 as usize].as_mut().filter(|record| !record.is_closed) else {
            continue;
        };
        record.is_closed = true;
        let record = *record;
        let node = &graph.nodes[record.state as usize];
        suboptimal_count += usize::from(graph.exceeds_cost(record.cost, node.distance));
        if node.is_goal {
            return (Some(record.cost), suboptimal_count);
        }
        for edge in tie_break.iter_edges(graph.get_known_edges(record.state)) {
            let slot = get_slot(edge.target);
            let old = &mut records[slot as usize];
            let Some(new) = model.extend_record(&record, edge) else { continue };
            if old.is_some_and(|old| old.is_closed || !model.accepts_improvement(old.key, new.key)) {
                continue;
            }
            if model == FaultModel::GoalOnDiscovery && graph.is_goal(edge.target) {
                return (Some(new.cost), suboptimal_count);
            }
            if old.replace(new).is_some() && model == FaultModel::KeyNeverLowered {
                continue;
            }
            push_count += 1;
            let tie_breaker = match tie_break {
                TieBreak::Listed | TieBreak::Reversed => push_count,
                TieBreak::NewestFirst => u32::MAX - push_count,
                TieBreak::LeastStateFirst => graph.state_ranks[edge.target as usize],
            };
            queue.push(Reverse(
                u128::from(new.key.to_bits()) << 64 | u128::from(tie_breaker) << 32 | u128::from(slot),
            ));
        }
    }
    (None, suboptimal_count)
}
