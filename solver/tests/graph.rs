//! The graph searches against brute force and an independent oracle.

mod common;

use proptest::prelude::*;
use solver::graph::{Edge, Graph, IndexedHeap, OrderError, Traversal, Walk};
use std::collections::{BTreeMap, BTreeSet};

/// A graph that may have zero-weight edges, parallel edges and self-loops, and a list of stops.
fn generate_problems() -> impl Strategy<Value = (Graph, Vec<usize>)> {
    (2..7usize).prop_flat_map(|vertex_count| {
        let edges = prop::collection::vec((0..vertex_count, 0..vertex_count, 0..9u32, 0..9u32), 0..20);
        (edges, prop::collection::vec(0..vertex_count, 2..5)).prop_map(move |(edges, stops)| {
            let edges = edges.iter().map(|&(from, to, cost, resource)| (from, Edge::new(to, cost, resource)));
            (Graph::new(vertex_count, edges), stops)
        })
    })
}

/// The cost and resource of every walk whose legs are simple paths.
fn enumerate_totals(graph: &Graph, stops: &[usize]) -> BTreeSet<(u64, u64)> {
    fn extend_path(
        graph: &Graph,
        path: &[usize],
        goal: usize,
        path_totals: (u64, u64),
        found: &mut BTreeSet<(u64, u64)>,
    ) {
        if path.last() == Some(&goal) {
            found.insert(path_totals);
            return;
        }
        for edge in
            graph.edges_from(path[path.len() - 1]).iter().filter(|edge| !path.contains(&edge.get_target()))
        {
            let path_totals =
                (path_totals.0 + u64::from(edge.cost), path_totals.1 + u64::from(edge.resource));
            extend_path(graph, &[path, &[edge.get_target()]].concat(), goal, path_totals, found);
        }
    }
    stops.windows(2).fold(BTreeSet::from([(0, 0)]), |totals, leg| {
        let mut found = BTreeSet::new();
        totals
            .into_iter()
            .for_each(|path_totals| extend_path(graph, &[leg[0]], leg[1], path_totals, &mut found));
        found
    })
}

fn get_totals(walk: &Walk) -> (u64, u64) {
    (walk.cost, walk.resource)
}

proptest! {
    #![proptest_config(common::create_seeded_config(1500))]

    #[test]
    fn heap_always_pops_a_minimum_key(steps in prop::collection::vec(prop::option::weighted(0.7, (0..12usize, 0..20u32)), 0..80)) {
        let (mut heap, mut model) = (IndexedHeap::new(12), BTreeMap::new());
        for step in steps {
            if let Some((item, key)) = step {
                heap.set(item, key);
                model.insert(item, key);
            } else {
                let (min_key, popped) = (model.values().min().copied(), heap.pop());
                prop_assert_eq!(popped.map(|(_, key)| key), min_key);
                prop_assert_eq!(popped.and_then(|(item, _)| model.remove(&item)), min_key);
            }
        }
    }

    #[test]
    fn dijkstra_agrees_with_the_oracle((graph, stops) in generate_problems()) {
        let list_successors = |&vertex: &usize| graph.edges_from(vertex).iter().map(|edge| (edge.get_target(), u64::from(edge.cost)));
        let get_leg_cost = |leg: &[usize]| pathfinding::prelude::dijkstra(&leg[0], list_successors, |&vertex| vertex == leg[1]).map(|(_, cost)| cost);
        prop_assert_eq!(graph.find_min_weight_walk(&stops, |edge| edge.cost).map(|walk| walk.cost), stops.windows(2).map(get_leg_cost).sum::<Option<u64>>());
    }

    #[test]
    fn the_exact_solver_agrees_with_brute_force((graph, stops) in generate_problems(), max_resource in 0..30u64) {
        let walk = graph.find_constrained_walk(&stops, max_resource).unwrap();
        prop_assert_eq!(walk.as_ref().map(get_totals), enumerate_totals(&graph, &stops).into_iter().find(|totals| totals.1 <= max_resource));
        for step in walk.iter().flat_map(|walk| walk.vertices.windows(2)) {
            prop_assert!(graph.edges_from(step[0]).iter().any(|edge| edge.get_target() == step[1]));
        }
    }

    #[test]
    fn hull_matches_brute_force_convex_hull((graph, stops) in generate_problems()) {
        let mut corners: Vec<(i64, i64)> = Vec::new();
        for (cost, resource) in enumerate_totals(&graph, &stops).into_iter().map(|(cost, resource)| (cost as i64, resource as i64)) {
            if corners.last().is_none_or(|last| resource < last.1) {
                while let [.., a, b] = corners[..] && (b.0 - a.0) * (resource - a.1) <= (b.1 - a.1) * (cost - a.0) {
                    corners.pop();
                }
                corners.push((cost, resource));
            }
        }
        let hull = graph.compute_hull(&stops);
        let found = hull.iter().flat_map(|hull| hull.get_vertices()).map(|walk| (walk.cost as i64, walk.resource as i64));
        prop_assert_eq!(found.collect::<Vec<_>>(), corners);
    }

    #[test]
    fn larac_returns_the_hulls_bound((graph, stops) in generate_problems(), max_resource in 0..30u64) {
        prop_assert_eq!(graph.run_larac(&stops, max_resource).as_ref().map(get_totals), graph.compute_hull(&stops).and_then(|hull| hull.find_bounding_walk(max_resource + 1).map(get_totals)));
    }
}

fn list_permutations(items: &[usize]) -> Vec<Vec<usize>> {
    let with_first = |first: &usize| {
        let rest: Vec<usize> = items.iter().copied().filter(|item| item != first).collect();
        list_permutations(&rest).into_iter().map(|rest| [&[*first], &rest[..]].concat()).collect::<Vec<_>>()
    };
    if items.is_empty() { vec![Vec::new()] } else { items.iter().flat_map(with_first).collect() }
}

/// The orders of the three common depth-first implementations, for fixed `adjacency_lists`.
fn list_depth_first_orders(adjacency_lists: &[Vec<usize>]) -> [Vec<usize>; 3] {
    fn visit_recursively(adjacency_lists: &[Vec<usize>], vertex: usize, order: &mut Vec<usize>) {
        if !order.contains(&vertex) {
            order.push(vertex);
            adjacency_lists[vertex].iter().for_each(|&next| visit_recursively(adjacency_lists, next, order));
        }
    }
    let (mut preorder, mut popped, mut pushed, mut stack) = (Vec::new(), Vec::new(), vec![0], vec![0]);
    visit_recursively(adjacency_lists, 0, &mut preorder);
    while let Some(vertex) = stack.pop() {
        popped.push(vertex);
        let unvisited: Vec<usize> =
            adjacency_lists[vertex].iter().copied().filter(|next| !pushed.contains(next)).collect();
        pushed.extend(&unvisited);
        stack.extend(unvisited);
    }
    [preorder, popped, pushed]
}

#[test]
fn depth_first_check_accepts_exactly_the_orders_of_the_three_variants() {
    // A 2 × 3 grid, entered at a corner and in the middle of a side, and a tree.
    let grid = [(0, 1), (1, 2), (0, 3), (1, 4), (2, 5), (3, 4), (4, 5)];
    let from_side = [(1, 0), (0, 2), (1, 3), (0, 4), (2, 5), (3, 4), (4, 5)];
    for edges in [&grid[..], &from_side, &[(0, 1), (0, 2), (1, 3), (1, 4), (2, 5)]] {
        let graph = Graph::new(
            6,
            edges.iter().flat_map(|&(a, b)| [(a, Edge::new(b, 1, 0)), (b, Edge::new(a, 1, 0))]),
        );
        let mut orderings = vec![Vec::new()];
        for vertex in 0..6 {
            let orders =
                list_permutations(&graph.edges_from(vertex).iter().map(Edge::get_target).collect::<Vec<_>>());
            orderings = orderings
                .iter()
                .flat_map(|adjacency_lists: &Vec<_>| {
                    orders
                        .iter()
                        .map(move |order| [&adjacency_lists[..], std::slice::from_ref(order)].concat())
                })
                .collect();
        }
        let expected: BTreeSet<Vec<usize>> =
            orderings.iter().flat_map(|adjacency_lists| list_depth_first_orders(adjacency_lists)).collect();
        let is_accepted = |order: &Vec<usize>| graph.check_order(Traversal::DepthFirst, 0, order).is_ok();
        assert_eq!(
            list_permutations(&[0, 1, 2, 3, 4, 5]).into_iter().filter(is_accepted).collect::<BTreeSet<_>>(),
            expected
        );
    }
}

#[test]
fn invalid_order_reports_the_error_and_its_index() {
    let graph =
        Graph::new(5, [(0, 1), (0, 2), (1, 3)].into_iter().map(|(from, to)| (from, Edge::new(to, 1, 0))));
    let check_order = |order: &[usize]| graph.check_order(Traversal::BreadthFirst, 0, order);
    assert_eq!(check_order(&graph.traverse(Traversal::BreadthFirst, 0)), Ok(()));
    assert_eq!(check_order(&[0, 2, 1, 3]), Ok(()));
    assert_eq!(check_order(&[]), Err(OrderError::WrongStart));
    assert_eq!(check_order(&[0, 4]), Err(OrderError::Unreachable { index: 1 }));
    assert_eq!(check_order(&[0, 1, 1]), Err(OrderError::Repeated { index: 2 }));
    assert_eq!(check_order(&[0, 1, 2]), Err(OrderError::Missing { vertex: 3 }));
    assert_eq!(
        check_order(&graph.traverse(Traversal::DepthFirst, 0)),
        Err(OrderError::OutOfOrder { index: 2, expected: 2 })
    );
}
