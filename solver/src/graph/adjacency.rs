//! The graph representation: adjacency lists in compressed sparse row form.

/// A zero-based vertex index.
pub type Vertex = usize;

/// An entry in the adjacency list of the edge's source vertex.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edge {
    to: u32,
    /// The quantity that a search minimises.
    pub cost: u32,
    /// The quantity that a constrained search limits.
    pub resource: u32,
}

impl Edge {
    /// An edge into `to`.
    pub fn new(to: Vertex, cost: u32, resource: u32) -> Self {
        Self { to: to as u32, cost, resource }
    }

    /// The target vertex.
    pub fn get_target(&self) -> Vertex {
        self.to as Vertex
    }
}

/// A sequence of adjacent vertices, with its total cost and resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    /// Includes both endpoints.
    pub vertices: Vec<Vertex>,
    /// Summed over its edges.
    pub cost: u64,
    /// Summed over its edges.
    pub resource: u64,
}

/// All edges in one array, grouped by source vertex.
#[derive(Clone, Debug)]
pub struct Graph {
    /// The offset in `edges` of each vertex's first edge, followed by `edges.len()`.
    offsets: Vec<u32>,
    edges: Vec<Edge>,
}

impl Graph {
    /// Builds a graph from (source vertex, edge) pairs, preserving their order.
    ///
    /// # Panics
    /// If a source vertex is not below `vertex_count`.
    pub fn new(vertex_count: usize, edges: impl Iterator<Item = (Vertex, Edge)> + Clone) -> Self {
        let mut offsets = vec![0; vertex_count + 2];
        edges.clone().for_each(|(from, _)| offsets[from + 2] += 1);
        (1..offsets.len()).for_each(|index| offsets[index] += offsets[index - 1]);
        let mut grouped_edges = vec![Edge::default(); offsets[vertex_count + 1] as usize];
        // Filling a vertex's range advances its offset to the start of the next vertex's range.
        edges.for_each(|(from, edge)| {
            grouped_edges[offsets[from + 1] as usize] = edge;
            offsets[from + 1] += 1;
        });
        offsets.pop();
        Self { offsets, edges: grouped_edges }
    }

    /// Builds a graph by calling `add_edges` for each vertex in ascending order.
    pub(crate) fn from_fn(vertex_count: usize, mut add_edges: impl FnMut(Vertex, &mut Vec<Edge>)) -> Self {
        let mut edges = Vec::with_capacity(4 * vertex_count);
        let end_offsets = (0..vertex_count).map(|from| {
            add_edges(from, &mut edges);
            edges.len() as u32
        });
        Self { offsets: [0].into_iter().chain(end_offsets).collect(), edges }
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.offsets.len() - 1
    }

    /// The outgoing edges of `from`.
    pub fn edges_from(&self, from: Vertex) -> &[Edge] {
        &self.edges[self.offsets[from] as usize..self.offsets[from + 1] as usize]
    }

    /// Every edge, paired with its source vertex.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Edge)> + Clone {
        (0..self.vertex_count()).flat_map(|from| self.edges_from(from).iter().map(move |&edge| (from, edge)))
    }

    /// The transpose: a copy with every edge reversed.
    pub fn to_reversed(&self) -> Self {
        let reversed_edges =
            self.edges().map(|(from, edge)| (edge.get_target(), Edge::new(from, edge.cost, edge.resource)));
        Self::new(self.vertex_count(), reversed_edges)
    }
}
