//! Dijkstra's algorithm over the rules, recording the graph that it visits.

use super::cost::EXACT_INTEGER_BOUND;
use super::graph::{Node, invert_permutation};
use super::{Cost, Edge, Graph, Limits, Move, Route, SearchError, StateSpace};
use rustc_hash::FxBuildHasher;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::hash::Hash;

type Interner<T> = indexmap::IndexSet<T, FxBuildHasher>;

/// A [`Graph`] and the values of its indices. It does not borrow from the rules.
///
/// It is itself a [`StateSpace`], so an answer can be replayed on it. A replay that leaves the
/// explored part fails with [`UnexploredState`], and must be repeated on the rules.
#[derive(Clone, Debug)]
pub struct Exploration<Label, Position> {
    /// The states, the moves and the optimum.
    pub graph: Graph,
    /// The distinct labels, in order of discovery.
    pub labels: Vec<Label>,
    /// The distinct positions, in order of discovery.
    pub positions: Vec<Position>,
}

impl<Label, Position> Exploration<Label, Position> {
    /// Iterates over the labels of `route`, which must belong to this graph.
    pub fn iter_labels(&self, route: &Route) -> impl Iterator<Item = &Label> {
        route.edges.iter().map(|edge| &self.labels[edge.label as usize])
    }

    /// Iterates over the positions of `route`, including both ends.
    pub fn iter_positions(&self, route: &Route) -> impl Iterator<Item = &Position> {
        route.iter_states().map(|state| &self.positions[self.graph.get_position(state) as usize])
    }
}

/// Finds the optimum of `space`, then explores up to [`Limits::optional_states`] states.
pub fn explore_space<S: StateSpace>(
    space: &S,
    limits: Limits,
) -> Result<Exploration<S::Label, S::Position>, SearchError<S::Error>> {
    let mut explorer = Explorer {
        space,
        graph: Graph::default(),
        states: Interner::default(),
        labels: Interner::default(),
        positions: Interner::default(),
        parents: Vec::new(),
        queue: BinaryHeap::new(),
        moves: Vec::new(),
    };
    let start = explorer.intern_state(space.get_start().map_err(SearchError::Rules)?)?;
    explorer.relax_state(start, 0.0, 0, None);
    let mut goal = None;
    while let Some(Reverse((_, _, state))) = explorer.queue.pop() {
        if explorer.graph.get_edges(state).is_some() {
            continue;
        }
        if goal.is_none() && explorer.graph.is_goal(state) {
            goal = Some(state);
        }
        let has_too_many_moves = explorer.graph.count_moves() > limits.max_moves as usize;
        if goal.is_some() {
            let state_limit = limits.optional_states.min(limits.max_states);
            if explorer.states.len() > state_limit as usize || has_too_many_moves {
                break;
            }
        } else if explorer.states.len() > limits.max_states as usize {
            return Err(SearchError::TooManyStates(limits.max_states));
        } else if has_too_many_moves {
            return Err(SearchError::TooManyMoves(limits.max_moves));
        }
        explorer.expand_state(state)?;
    }
    explorer.build_exploration(goal)
}

struct Explorer<'a, S: StateSpace> {
    space: &'a S,
    graph: Graph,
    states: Interner<S::State>,
    labels: Interner<S::Label>,
    positions: Interner<S::Position>,
    parents: Vec<Option<(u32, Edge)>>,
    /// (distance, depth, state). The bit patterns of non-negative floats sort as their values do.
    queue: BinaryHeap<Reverse<(u64, u32, u32)>>,
    moves: Vec<Move<S::Label, S::State>>,
}

impl<S: StateSpace> Explorer<'_, S> {
    fn intern_state(&mut self, state: S::State) -> Result<u32, SearchError<S::Error>> {
        let (index, is_new) = self.states.insert_full(state);
        if is_new {
            let state = &self.states[index];
            let is_goal = self.space.is_goal(state).map_err(SearchError::Rules)?;
            let position = self.space.get_position(state).map_err(SearchError::Rules)?;
            let position = self.positions.insert_full(position).0 as u32;
            let (distance, depth) = (f64::INFINITY, u32::MAX);
            self.graph.nodes.push(Node { edges: None, position, is_goal, distance, depth });
            self.parents.push(None);
        }
        Ok(index as u32)
    }

    fn relax_state(&mut self, state: u32, distance: f64, depth: u32, parent: Option<(u32, Edge)>) {
        let node = &mut self.graph.nodes[state as usize];
        if (distance, depth) < (node.distance, node.depth) {
            (node.distance, node.depth) = (distance, depth);
            self.parents[state as usize] = parent;
            self.queue.push(Reverse((distance.to_bits(), depth, state)));
        }
    }

    fn expand_state(&mut self, state: u32) -> Result<(), SearchError<S::Error>> {
        let mut moves = std::mem::take(&mut self.moves);
        self.space.list_moves(&self.states[state as usize], &mut moves).map_err(SearchError::Rules)?;
        let Node { distance, depth, .. } = self.graph.nodes[state as usize];
        let first_edge = self.graph.edges.len() as u32;
        for Move { label, target, cost } in moves.drain(..) {
            self.graph.has_float_costs |= matches!(cost, Cost::Float(_));
            let label = self.labels.insert_full(label).0 as u32;
            let edge = Edge { cost: cost.validate()?, label, target: self.intern_state(target)? };
            self.graph.edges.push(edge);
            self.relax_state(edge.target, distance + edge.cost, depth + 1, Some((state, edge)));
        }
        self.graph.nodes[state as usize].edges = Some(first_edge..self.graph.edges.len() as u32);
        self.graph.expanded_count += 1;
        self.moves = moves;
        Ok(())
    }

    fn build_exploration(
        self,
        goal: Option<u32>,
    ) -> Result<Exploration<S::Label, S::Position>, SearchError<S::Error>> {
        let Self { space, mut graph, states, labels, positions, parents, .. } = self;
        if let Some(goal) = goal {
            let distance = graph.nodes[goal as usize].distance;
            if distance >= EXACT_INTEGER_BOUND {
                return Err(SearchError::CostOverflow);
            }
            let steps = std::iter::successors(parents[goal as usize], |(state, _)| parents[*state as usize]);
            let mut edges: Vec<Edge> = steps.map(|(_, edge)| edge).collect();
            edges.reverse();
            graph.optimum = Some(Route { edges, cost: graph.convert_cost(distance) });
        }
        let mut order: Vec<u32> = (0..states.len() as u32).collect();
        order.sort_by(|&a, &b| space.compare_states(&states[a as usize], &states[b as usize]));
        graph.state_ranks = invert_permutation(&order);
        (graph.label_count, graph.position_count) = (labels.len(), positions.len());
        Ok(Exploration { graph, labels: Vec::from_iter(labels), positions: Vec::from_iter(positions) })
    }
}

/// The moves of a state are needed, but the exploration stopped before it listed them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state is outside the explored part of the state space")]
pub struct UnexploredState;

impl<Label: Clone + Eq + Hash, Position: Clone + Eq + Hash> StateSpace for Exploration<Label, Position> {
    type State = u32;
    type Label = Label;
    type Position = Position;
    type Error = UnexploredState;

    fn get_start(&self) -> Result<u32, UnexploredState> {
        Ok(Graph::START)
    }

    fn is_goal(&self, state: &u32) -> Result<bool, UnexploredState> {
        Ok(self.graph.is_goal(*state))
    }

    fn list_moves(&self, state: &u32, moves: &mut Vec<Move<Label, u32>>) -> Result<(), UnexploredState> {
        moves.extend(self.graph.get_edges(*state).ok_or(UnexploredState)?.iter().map(|edge| Move {
            label: self.labels[edge.label as usize].clone(),
            target: edge.target,
            cost: self.graph.convert_cost(edge.cost),
        }));
        Ok(())
    }

    fn get_position(&self, state: &u32) -> Result<Position, UnexploredState> {
        Ok(self.positions[self.graph.get_position(*state) as usize].clone())
    }

    fn compare_states(&self, left: &u32, right: &u32) -> Ordering {
        left.cmp(right)
    }
}
