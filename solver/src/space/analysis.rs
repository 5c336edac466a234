//! Measures of how hard a solvable case is, each in about the time of one search.

use super::{Edge, Graph, PassOrder, Route};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// The optimal and near-optimal paths of a graph.
pub struct Analysis<'a> {
    graph: &'a Graph,
    optimum: &'a Route,
    /// For each edge, the cost of the best complete path through it minus the optimum.
    /// It is exactly 0 on an optimal path, and infinite if no goal follows.
    slacks: Vec<f64>,
    /// For each state, the least cost from it to a goal.
    goal_distances: Vec<f64>,
}

impl<'a> Analysis<'a> {
    /// Returns `None` if `graph` has no path.
    pub fn new(graph: &'a Graph) -> Option<Self> {
        let optimum = graph.get_optimum()?;
        let (best, goal_distances) = (optimum.cost.to_f64(), compute_goal_distances(graph));
        let mut slacks = vec![f64::INFINITY; graph.count_moves()];
        // A search stops at a goal, so no path continues from one.
        for node in graph.nodes.iter().filter(|node| !node.is_goal) {
            for index in node.edges.clone().unwrap_or_default() {
                let edge = &graph.edges[index as usize];
                let total = node.distance + edge.cost + goal_distances[edge.target as usize];
                slacks[index as usize] = if graph.exceeds_cost(total, best) { total - best } else { 0.0 };
            }
        }
        Some(Self { graph, optimum, slacks, goal_distances })
    }

    fn iter_optimal_edges(&self, state: u32) -> impl Iterator<Item = &Edge> {
        let indices = self.graph.nodes[state as usize].edges.clone().unwrap_or_default();
        indices
            .filter(|&index| self.slacks[index as usize] == 0.0)
            .map(|index| &self.graph.edges[index as usize])
    }

    /// Returns the least `pass_count` for which [`RelaxationPasses`](super::FaultModel::RelaxationPasses) is right.
    pub fn count_required_passes(&self, order: PassOrder) -> u32 {
        if self.optimum.edges.is_empty() {
            return 0;
        }
        // 0-1 BFS: a move to a state that comes earlier in the pass defers that state to the next pass.
        let ranks = order.rank_states(self.graph);
        let mut is_closed = vec![false; ranks.len()];
        let mut queue = VecDeque::from([(Graph::START, 1)]);
        while let Some((state, pass)) = queue.pop_front() {
            if std::mem::replace(&mut is_closed[state as usize], true) {
                continue;
            }
            for edge in self.iter_optimal_edges(state) {
                if self.graph.is_goal(edge.target) {
                    return pass;
                } else if ranks[edge.target as usize] > ranks[state as usize] {
                    queue.push_front((edge.target, pass));
                } else {
                    queue.push_back((edge.target, pass + 1));
                }
            }
        }
        unreachable!("the edges of the optimum have no slack")
    }

    /// Returns a bit set of the label indices below 64 that occur on every optimal path.
    pub fn find_required_labels(&self) -> u64 {
        let mut label_sets: Vec<Option<u64>> = vec![None; self.graph.count_states()];
        let mut queue = VecDeque::from([(Graph::START, 0)]);
        let mut required = u64::MAX;
        while let Some((state, labels)) = queue.pop_front() {
            let old = label_sets[state as usize];
            let labels = labels & old.unwrap_or(u64::MAX);
            if old == Some(labels) {
                continue;
            }
            label_sets[state as usize] = Some(labels);
            if self.graph.is_goal(state) {
                required &= labels;
            }
            let edges = self.iter_optimal_edges(state);
            queue.extend(edges.map(|edge| (edge.target, labels | 1_u64.unbounded_shl(edge.label))));
        }
        required
    }

    /// Returns, for each label index, the least excess cost of a path that has the label.
    pub fn compute_label_slacks(&self) -> Vec<f64> {
        let mut slacks = vec![f64::INFINITY; self.graph.label_count];
        for (edge, &slack) in self.graph.edges.iter().zip(&self.slacks) {
            slacks[edge.label as usize] = slacks[edge.label as usize].min(slack);
        }
        slacks
    }

    /// Returns the difference between the optimum and the next greater cost of a path, if there is one.
    pub fn find_cost_gap(&self) -> Option<f64> {
        self.slacks.iter().copied().filter(|&slack| slack > 0.0 && slack.is_finite()).reduce(f64::min)
    }

    /// Sums a weight for each of `states`: 1 on an optimal path, falling with the detour needed to visit it.
    pub fn measure_proximity(&self, states: &[u32]) -> f64 {
        let best = self.optimum.cost.to_f64();
        let mean_cost = (best / self.optimum.edges.len().max(1) as f64).max(f64::MIN_POSITIVE);
        let weigh_state = |&state: &u32| {
            let total = self.graph.nodes[state as usize].distance + self.goal_distances[state as usize];
            let divisor = 1.0 + (total - best).max(0.0) / mean_cost;
            1.0 / (divisor * divisor)
        };
        states.iter().map(weigh_state).sum()
    }

    /// Counts the queue entries of a breadth-first search that marks a state only when it is dequeued, up to the
    /// depth of the optimum: one for each shortest path to each state. The costs must be uniform.
    pub fn count_shortest_paths(&self) -> f64 {
        let mut path_counts = vec![0.0; self.graph.count_states()];
        path_counts[Graph::START as usize] = 1.0;
        // With uniform costs, the order of discovery is that of depth.
        let nodes = self.graph.nodes.iter().enumerate();
        for (state, node) in nodes.filter(|(_, node)| (node.depth as usize) < self.optimum.edges.len()) {
            for edge in self.graph.get_known_edges(state as u32) {
                if self.graph.nodes[edge.target as usize].depth > node.depth {
                    path_counts[edge.target as usize] += path_counts[state];
                }
            }
        }
        path_counts.iter().sum()
    }

    /// Counts the moves that lie on a path that costs at most `max_slack` more than the optimum.
    pub fn count_moves_within(&self, max_slack: f64) -> usize {
        self.slacks.iter().filter(|&&slack| slack <= max_slack).count()
    }

    /// Returns, for each state of the optimum, how many other states at its position are reached as cheaply.
    pub fn count_competing_states(&self) -> Vec<usize> {
        let mut distances = vec![Vec::new(); self.graph.position_count];
        for node in &self.graph.nodes {
            distances[node.position as usize].push(node.distance);
        }
        let nodes = self.optimum.iter_states().map(|state| &self.graph.nodes[state as usize]);
        nodes
            .map(|node| {
                distances[node.position as usize].iter().filter(|&&other| other <= node.distance).count() - 1
            })
            .collect()
    }
}

/// Dijkstra's algorithm from the goals, along reversed edges.
fn compute_goal_distances(graph: &Graph) -> Vec<f64> {
    // The incoming edges of each state form a linked list of (source, cost, next).
    let mut heads: Vec<Option<u32>> = vec![None; graph.count_states()];
    let mut links = Vec::with_capacity(graph.count_moves());
    let mut distances = vec![f64::INFINITY; graph.count_states()];
    let mut queue = BinaryHeap::new();
    for state in 0..graph.count_states() as u32 {
        if graph.is_goal(state) {
            distances[state as usize] = 0.0;
            queue.push(Reverse((0, state)));
        }
        for edge in graph.get_known_edges(state) {
            let next = heads[edge.target as usize].replace(links.len() as u32);
            links.push((state, edge.cost, next));
        }
    }
    while let Some(Reverse((bits, state))) = queue.pop() {
        let distance = f64::from_bits(bits);
        let mut link = heads[state as usize].take();
        while let Some(index) = link {
            let (source, cost, next) = links[index as usize];
            if distance + cost < distances[source as usize] {
                distances[source as usize] = distance + cost;
                queue.push(Reverse(((distance + cost).to_bits(), source)));
            }
            link = next;
        }
    }
    distances
}
