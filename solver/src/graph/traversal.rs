//! Breadth-first and depth-first orders, and validation of an order under any neighbour ordering.

use super::adjacency::{Edge, Graph, Vertex};

/// An algorithm that lists every reachable vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traversal {
    /// Depth never decreases.
    BreadthFirst,
    /// Recursive preorder; or a stack that marks on push and lists on pop; or one that lists on push.
    DepthFirst,
}

/// Why an order is not a traversal. `index` is an index into the order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum OrderError {
    /// The order is empty, or its first vertex is not the start.
    WrongStart,
    /// This vertex cannot be reached.
    Unreachable { index: usize },
    /// This vertex was listed before.
    Repeated { index: usize },
    /// A vertex that can be reached is not listed.
    Missing { vertex: Vertex },
    /// No variant of the traversal lists this vertex next; `expected` is a valid choice.
    OutOfOrder { index: usize, expected: Vertex },
}

/// The first index at which an order differs from a traversal variant, and a vertex expected there.
type Mismatch = Option<(usize, Vertex)>;

impl Graph {
    /// The vertices reachable from `start`, visiting neighbours in adjacency-list order.
    pub fn traverse(&self, traversal: Traversal, start: Vertex) -> Vec<Vertex> {
        let mut visited = vec![false; self.vertex_count()];
        let mut order = Vec::new();
        let mut pending = std::collections::VecDeque::from([start]);
        while let Some(vertex) = pending.pop_front() {
            if !std::mem::replace(&mut visited[vertex], true) {
                order.push(vertex);
                let next = self.iter_neighbours(vertex).filter(|&to| !visited[to]);
                match traversal {
                    Traversal::BreadthFirst => pending.extend(next),
                    Traversal::DepthFirst => next.rev().for_each(|to| pending.push_front(to)),
                }
            }
        }
        order
    }

    /// Accepts every `order` that `traversal` can produce under some ordering of the neighbours.
    pub fn check_order(
        &self,
        traversal: Traversal,
        start: Vertex,
        order: &[Vertex],
    ) -> Result<(), OrderError> {
        if order.first() != Some(&start) {
            return Err(OrderError::WrongStart);
        }
        let depths = self.compute_distances(start, |_| 1);
        let mut listed = vec![false; self.vertex_count()];
        for (index, &vertex) in order.iter().enumerate() {
            depths.get(vertex).copied().flatten().ok_or(OrderError::Unreachable { index })?;
            if std::mem::replace(&mut listed[vertex], true) {
                return Err(OrderError::Repeated { index });
            }
        }
        let missing = (0..listed.len()).filter(|&vertex| depths[vertex].is_some() && !listed[vertex]);
        if let Some(vertex) = missing.min_by_key(|&vertex| depths[vertex]) {
            return Err(OrderError::Missing { vertex });
        }
        let mismatch = match traversal {
            Traversal::BreadthFirst => {
                let mut by_depth = order.to_vec();
                by_depth.sort_by_key(|&vertex| depths[vertex]);
                by_depth.into_iter().enumerate().find(|&(index, expected)| expected != order[index])
            }
            // Report the variant that matches the longest prefix of `order`: it is the most likely to be
            // intended.
            Traversal::DepthFirst => (|| {
                Some(
                    self.find_stack_mismatch(order, false)?
                        .max(self.find_stack_mismatch(order, true)?)
                        .max(self.find_list_on_push_mismatch(order)?),
                )
            })(),
        };
        mismatch.map_or(Ok(()), |(index, expected)| Err(OrderError::OutOfOrder { index, expected }))
    }

    fn iter_neighbours(&self, vertex: Vertex) -> impl DoubleEndedIterator<Item = Vertex> {
        self.edges_from(vertex).iter().map(Edge::get_target)
    }

    /// Each listed vertex pushes its neighbours as a group, and the next vertex must be in the topmost
    /// non-empty group. Without `marks_on_push`, as in recursion, a neighbour in an earlier group is pushed
    /// again.
    fn find_stack_mismatch(&self, order: &[Vertex], marks_on_push: bool) -> Mismatch {
        let (mut listed, mut pushed) = (vec![false; self.vertex_count()], vec![false; self.vertex_count()]);
        // Each entry is a vertex and the one-based position in `order` of the vertex that pushed it.
        let mut stack = vec![(order[0], 0)];
        for (index, &vertex) in order.iter().enumerate() {
            while stack.pop_if(|(top, _)| listed[*top]).is_some() {}
            let &(expected, group) = stack.last()?;
            if !stack.iter().rev().take_while(|entry| entry.1 == group).any(|entry| entry.0 == vertex) {
                return Some((index, expected));
            }
            listed[vertex] = true;
            let is_new = |&to: &Vertex| !(std::mem::replace(&mut pushed[to], true) && marks_on_push);
            stack.extend(self.iter_neighbours(vertex).filter(is_new).map(|to| (to, index + 1)));
        }
        None
    }

    /// Each popped vertex lists all its unlisted neighbours, in the order in which it pushes them.
    fn find_list_on_push_mismatch(&self, order: &[Vertex]) -> Mismatch {
        let mut listed = vec![false; self.vertex_count()];
        listed[order[0]] = true;
        let (mut stack, mut index) = (vec![order[0]], 1);
        while let Some(from) = stack.pop() {
            while let Some(expected) = self.iter_neighbours(from).find(|&to| !listed[to]) {
                if !self.iter_neighbours(from).any(|to| to == order[index]) {
                    return Some((index, expected));
                }
                listed[order[index]] = true;
                stack.push(order[index]);
                index += 1;
            }
        }
        None
    }
}
