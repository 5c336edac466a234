//! Dijkstra's algorithm, generic over the edge weight function.

use super::adjacency::{Edge, Graph, Vertex, Walk};
use super::heap::IndexedHeap;
use std::ops::Add;

/// The last edge and total weight of the best known path to a vertex.
#[derive(Clone, Copy)]
struct Predecessor<Weight> {
    weight: Weight,
    from: u32,
    /// Index into the outgoing edges of `from`.
    edge_index: u32,
}

/// The minimum-weight paths from `source`.
pub(super) struct ShortestPathTree<'a, Weight> {
    graph: &'a Graph,
    source: Vertex,
    predecessors: Vec<Option<Predecessor<Weight>>>,
}

impl<Weight: Copy> ShortestPathTree<'_, Weight> {
    /// The path weight of each vertex; `None` if the search did not reach it.
    pub fn iter_weights(&self) -> impl Iterator<Item = Option<Weight>> {
        self.predecessors.iter().map(|predecessor| predecessor.map(|known| known.weight))
    }

    /// Appends the path to `to`, excluding the source, to `walk`. Returns `None` if `to` is unreachable.
    pub fn append_path(&self, walk: &mut Walk, mut to: Vertex) -> Option<()> {
        let leg_start = walk.vertices.len();
        while to != self.source {
            let predecessor = self.predecessors[to]?;
            walk.vertices.push(to);
            to = predecessor.from as Vertex;
            let edge = self.graph.edges_from(to)[predecessor.edge_index as usize];
            walk.cost += u64::from(edge.cost);
            walk.resource += u64::from(edge.resource);
        }
        walk.vertices[leg_start..].reverse();
        Some(())
    }
}

impl Graph {
    /// A minimum-weight walk that visits `stops` in order; `None` if none exists or `stops` is empty.
    ///
    /// ```
    /// use solver::graph::{Edge, Graph};
    /// let edges = [(0, Edge::new(2, 9, 0)), (0, Edge::new(1, 2, 1)), (1, Edge::new(2, 3, 1))];
    /// let walk = Graph::new(3, edges.into_iter()).find_min_weight_walk(&[0, 2], |edge| edge.cost).unwrap();
    /// assert_eq!((walk.vertices, walk.cost, walk.resource), (vec![0, 1, 2], 5, 2));
    /// ```
    pub fn find_min_weight_walk<Weight>(
        &self,
        stops: &[Vertex],
        get_weight: impl Fn(&Edge) -> Weight,
    ) -> Option<Walk>
    where
        Weight: Copy + Ord + Default + Add<Output = Weight>,
    {
        let mut walk = Walk { vertices: vec![*stops.first()?], cost: 0, resource: 0 };
        for leg in stops.windows(2) {
            self.build_shortest_path_tree(leg[0], Some(leg[1]), &get_weight)
                .append_path(&mut walk, leg[1])?;
        }
        Some(walk)
    }

    /// The minimum path weight from `source` to each vertex; `None` for an unreachable vertex.
    pub fn compute_distances(&self, source: Vertex, get_weight: impl Fn(&Edge) -> u64) -> Vec<Option<u64>> {
        self.build_shortest_path_tree(source, None, &get_weight).iter_weights().collect()
    }

    pub(super) fn build_shortest_path_tree<Weight>(
        &self,
        source: Vertex,
        target: Option<Vertex>,
        get_weight: &impl Fn(&Edge) -> Weight,
    ) -> ShortestPathTree<'_, Weight>
    where
        Weight: Copy + Ord + Default + Add<Output = Weight>,
    {
        let mut predecessors = vec![None; self.vertex_count()];
        let mut queue = IndexedHeap::new(self.vertex_count());
        predecessors[source] = Some(Predecessor { weight: Weight::default(), from: 0, edge_index: 0 });
        queue.set(source, Weight::default());
        while let Some((from, from_weight)) = queue.pop().filter(|&(from, _)| Some(from) != target) {
            for (index, edge) in (0..).zip(self.edges_from(from)) {
                let weight = from_weight + get_weight(edge);
                if predecessors[edge.get_target()].is_none_or(|known| weight < known.weight) {
                    predecessors[edge.get_target()] =
                        Some(Predecessor { weight, from: from as u32, edge_index: index });
                    queue.set(edge.get_target(), weight);
                }
            }
        }
        ShortestPathTree { graph: self, source, predecessors }
    }
}
