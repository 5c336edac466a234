//! Directed graphs whose edges have a cost and consume a resource, and their search algorithms.

mod adjacency;
mod dijkstra;
mod exact;
mod heap;
mod larac;
mod traversal;

pub use adjacency::{Edge, Graph, Vertex, Walk};
pub use exact::{MAX_LABELS, TooManyLabels};
pub use heap::IndexedHeap;
pub use larac::Hull;
pub use traversal::{OrderError, Traversal};
