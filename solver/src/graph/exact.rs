//! The exact resource-constrained shortest walk: label setting, pruned by lower bounds from backward
//! searches.

use super::adjacency::{Edge, Graph, Vertex, Walk};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The maximum number of labels (partial walks) in one search.
pub const MAX_LABELS: usize = 30_000_000;

/// The problem is NP-hard, and this instance exceeded [`MAX_LABELS`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the exact search needs more than {MAX_LABELS} partial routes")]
pub struct TooManyLabels;

/// Greater than every real total, and small enough that additions cannot overflow.
const UNREACHABLE: u64 = 1 << 60;

/// The minimum remaining weight from each state, for one linear combination of cost and resource.
struct LowerBound {
    /// The weights of one unit of cost and one unit of resource.
    multipliers: (u64, u64),
    /// Indexed by state: `leg * vertex_count + vertex`.
    remaining_weights: Vec<u64>,
    /// The cost and resource of a complete minimum-weight walk.
    totals: (u64, u64),
}

impl LowerBound {
    /// `None` if no walk visits the stops.
    fn new(reversed: &Graph, stops: &[Vertex], multipliers: (u64, u64)) -> Option<Self> {
        let vertex_count = reversed.vertex_count();
        let mut remaining_weights = vec![0; (stops.len() - 1) * vertex_count];
        let mut suffix = Walk { vertices: Vec::new(), cost: 0, resource: 0 };
        let get_weight =
            |edge: &Edge| multipliers.0 * u64::from(edge.cost) + multipliers.1 * u64::from(edge.resource);
        for (leg, remaining_weights) in stops.windows(2).zip(remaining_weights.chunks_mut(vertex_count)).rev()
        {
            let (tree, suffix_weight) = (
                reversed.build_shortest_path_tree(leg[1], None, &get_weight),
                multipliers.0 * suffix.cost + multipliers.1 * suffix.resource,
            );
            remaining_weights.iter_mut().zip(tree.iter_weights()).for_each(|(remaining, weight)| {
                *remaining = weight.map_or(UNREACHABLE, |weight| weight + suffix_weight)
            });
            tree.append_path(&mut suffix, leg[0])?;
        }
        Some(Self { multipliers, remaining_weights, totals: (suffix.cost, suffix.resource) })
    }

    /// A lower bound on the cost of every walk whose resource is at most `max_resource`.
    fn compute_min_cost(&self, max_resource: u64) -> u64 {
        (self.multipliers.0 * self.totals.0 + self.multipliers.1 * self.totals.1)
            .saturating_sub(self.multipliers.1 * max_resource)
            / self.multipliers.0
    }
}

struct LabelSearch<'a> {
    graph: &'a Graph,
    stops: &'a [Vertex],
    max_resource: u64,
    cost: &'a LowerBound,
    resource: &'a LowerBound,
    lagrangian: &'a LowerBound,
}

/// A partial walk: its last state, and the label that it extends.
#[derive(Clone, Copy)]
struct Label {
    state: u32,
    parent: u32,
}

impl Graph {
    /// The minimum-cost walk that visits `stops` in order and consumes at most `max_resource`. Ties are
    /// broken by minimum resource.
    pub fn find_constrained_walk(
        &self,
        stops: &[Vertex],
        max_resource: u64,
    ) -> Result<Option<Walk>, TooManyLabels> {
        let mut stops = stops.to_vec();
        stops.dedup();
        if stops.len().saturating_mul(self.vertex_count()) > MAX_LABELS {
            return Err(TooManyLabels);
        }
        if stops.len() < 2 {
            return Ok(self.find_min_weight_walk(&stops, |_| 0));
        }
        let reversed = self.to_reversed();
        let compute_bound = |multipliers| LowerBound::new(&reversed, &stops, multipliers);
        let Some((resource, cost)) =
            compute_bound((0, 1)).filter(|bound| bound.totals.1 <= max_resource).zip(compute_bound((1, 0)))
        else {
            return Ok(None);
        };

        // A few LARAC iterations yield good multipliers, and a feasible walk whose cost is an upper bound.
        let max_resource = max_resource.min(cost.totals.1);
        let (mut infeasible, mut feasible) =
            (cost.totals, if cost.totals.1 == max_resource { cost.totals } else { resource.totals });
        let mut lagrangian: Option<LowerBound> = None;
        for _ in 0..self.vertex_count().ilog2() / 5 + 1 {
            let Some(candidate) = (infeasible.0 < feasible.0)
                .then(|| {
                    compute_bound(scale_multipliers(infeasible.1 - feasible.1, feasible.0 - infeasible.0))
                })
                .flatten()
            else {
                break;
            };
            *(if candidate.totals.1 <= max_resource { &mut feasible } else { &mut infeasible }) =
                candidate.totals;
            lagrangian = lagrangian
                .into_iter()
                .chain([candidate])
                .max_by_key(|bound| bound.compute_min_cost(max_resource));
        }

        // The optimum is usually near the lower bound, and a small budget prunes most labels.
        let search = LabelSearch {
            graph: self,
            stops: &stops,
            max_resource,
            cost: &cost,
            resource: &resource,
            lagrangian: lagrangian.as_ref().unwrap_or(&cost),
        };
        let min_cost = search.lagrangian.compute_min_cost(max_resource);
        let mut budgets =
            [4, 3, 2, 1, 0].map(|halvings| min_cost + ((feasible.0 - min_cost) >> halvings)).to_vec();
        budgets.dedup();
        budgets.into_iter().find_map(|budget| search.find_within_budget(budget).transpose()).transpose()
    }
}

/// Any multipliers give a valid bound, so these are scaled down until sums cannot overflow.
fn scale_multipliers(cost: u64, resource: u64) -> (u64, u64) {
    let excess_bits = cost.max(resource).ilog2().saturating_sub(10);
    ((cost >> excess_bits).max(1), resource >> excess_bits)
}

impl LabelSearch<'_> {
    /// The optimum, if it costs at most `budget`.
    fn find_within_budget(&self, budget: u64) -> Result<Option<Walk>, TooManyLabels> {
        let (stops, vertex_count, multipliers) =
            (self.stops, self.graph.vertex_count(), self.lagrangian.multipliers);
        let goal = (stops.len() - 2) * vertex_count + stops[stops.len() - 1];
        // Labels reach a state in ascending cost order, so a later one is dominated unless its resource is
        // lower.
        let mut min_resources = vec![UNREACHABLE; self.cost.remaining_weights.len()];
        let mut labels = vec![Label { state: stops[0] as u32, parent: 0 }];
        let mut queue = BinaryHeap::from([Reverse((self.cost.totals.0, 0, 0))]);
        while let Some(Reverse((estimate, resource, label))) = queue.pop() {
            let state = labels[label as usize].state as usize;
            if resource >= min_resources[state] {
                continue;
            }
            let cost = estimate - self.cost.remaining_weights[state];
            if state == goal {
                return Ok(Some(Walk {
                    vertices: reconstruct_path(&labels, label, vertex_count),
                    cost,
                    resource,
                }));
            }
            min_resources[state] = resource;
            let leg = state / vertex_count;
            for edge in self.graph.edges_from(state % vertex_count) {
                let ends_leg = edge.get_target() == stops[leg + 1] && leg + 2 < stops.len();
                let next = (leg + usize::from(ends_leg)) * vertex_count + edge.get_target();
                let (cost, resource) = (cost + u64::from(edge.cost), resource + u64::from(edge.resource));
                let estimate = cost + self.cost.remaining_weights[next];
                let is_within_bound =
                    multipliers.0 * cost + multipliers.1 * resource + self.lagrangian.remaining_weights[next]
                        <= multipliers.0 * budget + multipliers.1 * self.max_resource;
                if is_within_bound
                    && resource < min_resources[next]
                    && estimate <= budget
                    && resource + self.resource.remaining_weights[next] <= self.max_resource
                {
                    queue.push(Reverse((estimate, resource, labels.len() as u32)));
                    labels.push(Label { state: next as u32, parent: label });
                }
            }
            if labels.len() > MAX_LABELS {
                return Err(TooManyLabels);
            }
        }
        Ok(None)
    }
}

fn reconstruct_path(labels: &[Label], last: u32, vertex_count: usize) -> Vec<Vertex> {
    let label_indices =
        std::iter::successors(Some(last), |&label| (label != 0).then(|| labels[label as usize].parent));
    let mut vertices: Vec<Vertex> =
        label_indices.map(|label| labels[label as usize].state as usize % vertex_count).collect();
    vertices.reverse();
    vertices
}
