//! The view of a small graph as nodes and edges.

use super::layout::{Point, compute_layout};
use super::{CellKind, CellStyle, GridView};
use serde::Serialize;
use std::collections::BTreeMap;

/// A graph with more nodes or more drawn edges is unreadable.
const MAX_NODE_COUNT: usize = 40;
const MAX_EDGE_COUNT: usize = 100;

#[derive(Serialize)]
pub struct GraphLayout {
    /// The centre of each node, in cell widths.
    points: Vec<Point>,
    edges: Vec<GraphEdge>,
}

#[derive(Debug, PartialEq, Serialize)]
struct GraphEdge {
    source: usize,
    target: usize,
    /// The weights; empty if every weight in the graph is 1.
    text: String,
    is_directed: bool,
}

impl GridView {
    /// Draws the directed `edges`, each (source, target, weight), between the nodes in `names`.
    ///
    /// Parallel edges share a line, as do opposite edges with equal weights. Returns `None` if
    /// the graph is empty or too large to read, or if an index is outside `names`.
    pub fn from_graph(
        title: &str,
        names: &[String],
        edges: impl IntoIterator<Item = (usize, usize, f64)>,
    ) -> Option<Self> {
        if !(1..=MAX_NODE_COUNT).contains(&names.len()) {
            return None;
        }
        let mut weights: BTreeMap<(usize, usize), Vec<f64>> = BTreeMap::new();
        for (source, target, weight) in edges {
            names.get(source.max(target))?;
            weights.entry((source, target)).or_default().push(weight);
        }
        for list in weights.values_mut() {
            list.sort_by(f64::total_cmp);
            list.dedup();
        }
        let edges = merge_edges(&weights);
        if edges.len() > MAX_EDGE_COUNT {
            return None;
        }
        let kinds = names.iter().enumerate().map(|(node, name)| {
            let moves: Vec<String> = weights
                .range((node, 0)..(node + 1, 0))
                .map(|(&(_, target), list)| format!("{} (cost {})", names[target], format_weights(list)))
                .collect();
            let description = if moves.is_empty() {
                "no move leaves it".into()
            } else {
                format!("leads to {}", moves.join(", "))
            };
            CellKind { style: CellStyle::PLAIN, text: name.clone(), description }
        });
        let pairs: Vec<(usize, usize)> = edges.iter().map(|edge| (edge.source, edge.target)).collect();
        let graph = Some(GraphLayout { points: compute_layout(names.len(), &pairs), edges });
        Some(Self { graph, ..Self::new(title, names.len(), kinds.collect(), (0..names.len()).collect()) })
    }
}

/// A self-loop is not drawn; the description of its node lists it.
fn merge_edges(weights: &BTreeMap<(usize, usize), Vec<f64>>) -> Vec<GraphEdge> {
    let is_weighted = weights.values().flatten().any(|&weight| weight != 1.0);
    let edges = weights.iter().map(|(&(source, target), list)| GraphEdge {
        source,
        target,
        text: if is_weighted { format_weights(list) } else { String::new() },
        is_directed: weights.get(&(target, source)) != Some(list),
    });
    edges.filter(|edge| edge.is_directed || edge.source < edge.target).collect()
}

fn format_weights(weights: &[f64]) -> String {
    let texts: Vec<String> =
        weights.iter().map(|weight| ((weight * 1000.0).round() / 1000.0).to_string()).collect();
    texts.join(" or ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build_view(node_count: usize, edges: &[(usize, usize, f64)]) -> Option<GridView> {
        let names: Vec<String> = (0..node_count).map(|node| format!("n{node}")).collect();
        GridView::from_graph("", &names, edges.iter().copied())
    }

    #[test]
    fn parallel_edges_and_equal_opposite_edges_share_a_line() {
        let edges = [(0, 1, 2.0), (1, 0, 2.0), (1, 2, 5.0), (1, 2, 0.5), (2, 1, 5.0), (2, 2, 1.0)];
        let view = build_view(3, &edges).unwrap();
        assert_eq!(view.kinds[2].description, "leads to n1 (cost 5), n2 (cost 1)");
        let expected = [(0, 1, "2", false), (1, 2, "0.5 or 5", true), (2, 1, "5", true)].map(
            |(source, target, text, is_directed)| GraphEdge {
                source,
                target,
                text: text.into(),
                is_directed,
            },
        );
        assert_eq!(view.graph.unwrap().edges, expected);
    }

    #[test]
    fn an_empty_oversized_or_inconsistent_graph_has_no_view() {
        assert!(build_view(0, &[]).is_none());
        assert!(build_view(MAX_NODE_COUNT + 1, &[]).is_none());
        assert!(build_view(2, &[(0, 2, 1.0)]).is_none());
    }
}
