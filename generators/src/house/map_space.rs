//! A map as a state space, so that the fault models run on it.

use super::map_input::MapInput;
use solver::map::{Map, Metric};
use solver::space::{Cost, Graph, Limits, Move, StateSpace, explore_space};
use std::cmp::Ordering;
use std::convert::Infallible;

/// A state is a vertex index, and costs are in fifths.
struct MapSpace<'a> {
    map: &'a Map,
    metric: Metric,
    /// In the order of each tile's `neighbors` in Java.
    neighbors: Vec<Vec<usize>>,
}

impl StateSpace for MapSpace<'_> {
    type State = usize;
    type Label = ();
    type Position = usize;
    type Error = Infallible;

    fn get_start(&self) -> Result<usize, Infallible> {
        Ok(self.map.to_vertex(self.map.get_start()))
    }

    fn is_goal(&self, &state: &usize) -> Result<bool, Infallible> {
        Ok(self.map.to_cell(state) == self.map.get_destination())
    }

    fn list_moves(&self, &state: &usize, moves: &mut Vec<Move<(), usize>>) -> Result<(), Infallible> {
        moves.extend(self.neighbors[state].iter().filter_map(|&target| {
            let cost =
                self.map.get_step_cost(self.map.to_cell(state), self.map.to_cell(target), self.metric)?;
            Some(Move { label: (), target, cost: Cost::Integer(cost.0 as i64) })
        }));
        Ok(())
    }

    fn get_position(&self, &state: &usize) -> Result<usize, Infallible> {
        Ok(state)
    }

    fn compare_states(&self, left: &usize, right: &usize) -> Ordering {
        left.cmp(right)
    }
}

impl MapInput {
    /// The graph of all tiles that are reachable from the start, for [`solver::space::simulate_fault`].
    /// `None` if it exceeds the default limits of an exploration.
    pub fn build_state_graph(&self, metric: Metric) -> Option<Graph> {
        let mut neighbors = vec![Vec::new(); self.map.get_tiles().len()];
        for [from, to] in self.order.list_neighbor_pairs(&self.map) {
            neighbors[from].push(to);
            neighbors[to].push(from);
        }
        let limits = Limits { optional_states: neighbors.len() as u32 + 1, ..Limits::default() };
        Some(explore_space(&MapSpace { map: &self.map, metric, neighbors }, limits).ok()?.graph)
    }
}
