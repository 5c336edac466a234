//! Each family of maps and scripts has the property that its name states.
#![allow(clippy::unwrap_used)]

use generators::Seed;
use generators::house::{
    FAMILIES, GraphScript, GraphTarget, HealthClass, MapInput, QueueScenario, QueueScript, QueueTarget,
    ShuffleSeed, count_min_larac_iterations,
};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use solver::graph::{Edge, Graph};
use solver::map::{Cost, Metric, Tile, TileCostTable};
use std::collections::HashSet;

fn generate_cases(name: &str, seed: u64, count: usize) -> Vec<MapInput> {
    let family = FAMILIES.iter().find(|family| family.name == name).unwrap();
    (0..count).map(|index| family.generate_case(Seed(seed), index, None, TileCostTable::default())).collect()
}

#[test]
fn maps_satisfy_the_assignment_limits() {
    for family in &FAMILIES {
        for input in generate_cases(family.name, 1, 60) {
            let stops = input.list_stops();
            assert!(
                input.map.get_tiles().iter().filter(|&&tile| tile != Tile::Mountain).count() <= 90,
                "{input}"
            );
            assert_eq!(
                input.map.find_min_cost_route(Metric::Time, &stops).is_none(),
                family.name == "unreachable",
                "{input}"
            );
            assert_eq!(
                stops.iter().collect::<HashSet<_>>().len() < stops.len(),
                family.name == "same-ends",
                "{input}"
            );
            assert_eq!(
                input.map.get_tiles().contains(&Tile::Metro),
                family.name.contains("metro"),
                "{input}"
            );
            assert!(input.map.get_ride().is_none_or(|[a, b]| a.distance_to(b) < 20), "{input}");
        }
    }
}

#[test]
fn every_family_terminates_at_minimum_size_and_with_uniform_costs() {
    let uniform_costs = Tile::ALL.into_iter().fold(TileCostTable::default(), |cost_table, tile| {
        cost_table.with_costs(tile, [1, 1, 0]).unwrap_or(cost_table)
    });
    for family in &FAMILIES {
        for (index, cost_table) in
            (0..24).map(|index| (index, if index < 2 { uniform_costs } else { TileCostTable::default() }))
        {
            assert!(
                family.generate_case(Seed(2), index, Some(0), cost_table).map.get_tiles().len() <= 16,
                "{}",
                family.name
            );
        }
    }
}

#[test]
fn health_kind_matches_the_family() {
    for (name, kind) in [
        ("ample-health", HealthClass::Ample),
        ("binding-health", HealthClass::Binding),
        ("harmless-detour", HealthClass::Binding),
        ("many-rounds", HealthClass::Binding),
        ("asked-twice", HealthClass::Binding),
        ("low-health", HealthClass::TooLow),
        ("exact-health", HealthClass::OnHullVertex),
        ("any-multiplier", HealthClass::InexactMultiplier),
    ] {
        assert!(
            generate_cases(name, 3, 60)
                .iter()
                .all(|input| HealthClass::classify(input.health.unwrap(), &input.compute_hull().unwrap())
                    == kind),
            "{name}"
        );
    }
}

#[test]
fn every_suite_has_enough_hard_binding_cases() {
    for seed in 0..10 {
        let inputs = generate_cases("binding-health", seed, 120);
        let filter_by_iterations = |min_iterations| {
            inputs.iter().filter(move |input| {
                count_min_larac_iterations(input, &input.compute_hull().unwrap(), 3) >= min_iterations
            })
        };
        let counts = [1, 2, 3].map(|min_iterations| filter_by_iterations(min_iterations).count());
        assert!(counts[0] >= 40 && counts[1] >= 10 && counts[2] >= 5, "seed {seed}: {counts:?}");
        assert!(2 * filter_by_iterations(1).filter(|input| !input.waypoints.is_empty()).count() >= counts[0]);
    }
}

/// The handout's algorithm in `f64`, with `==` and random tie-breaking. Also returns whether it terminated
/// within `max_iterations`.
fn run_literal_larac(
    input: &MapInput,
    max_iterations: usize,
    rng: &mut ChaCha8Rng,
) -> (Option<(f64, f64)>, bool) {
    let (graph, stops) =
        (input.map.build_graph(Metric::Distance), input.map.to_vertices(&input.list_stops()));
    let health = f64::from(input.health.unwrap());
    let mut find_min_route =
        |get_weight: &dyn Fn(f64, f64) -> f64| run_naive_dijkstra(&graph, &stops, get_weight, rng);
    let mut infeasible = find_min_route(&|distance, _| distance);
    if infeasible.1 < health {
        return (Some((infeasible.0, infeasible.1)), true);
    }
    let mut feasible = find_min_route(&|_, damage| damage);
    if feasible.1 > health {
        return (None, true);
    }
    for _ in 0..max_iterations {
        let lambda = (infeasible.0 - feasible.0) / (feasible.1 - infeasible.1);
        let get_weight = |distance: f64, damage: f64| distance + lambda * damage;
        let actual = find_min_route(&get_weight);
        let get_weight_sum =
            |steps: &[(f64, f64)]| steps.iter().map(|step| get_weight(step.0, step.1)).sum::<f64>();
        match actual {
            _ if get_weight_sum(&actual.2) == get_weight_sum(&infeasible.2) => {
                return (Some((feasible.0, feasible.1)), true);
            }
            _ if actual.1 <= health => feasible = actual,
            _ => infeasible = actual,
        }
    }
    (Some((feasible.0, feasible.1)), false)
}

/// A route's distance and damage, and those of each step.
fn run_naive_dijkstra(
    graph: &Graph,
    stops: &[usize],
    get_weight: &dyn Fn(f64, f64) -> f64,
    rng: &mut ChaCha8Rng,
) -> (f64, f64, Vec<(f64, f64)>) {
    let to_units = |edge: &Edge| (Cost(edge.cost.into()).to_f64(), Cost(edge.resource.into()).to_f64());
    let mut steps = Vec::new();
    for leg in stops.windows(2) {
        let mut best = vec![(f64::INFINITY, 0, (0.0, 0.0)); graph.vertex_count()];
        best[leg[0]].0 = 0.0;
        let mut open = vec![(leg[0], 0u32)];
        while let Some(index) =
            (0..open.len()).min_by_key(|&index| (best[open[index].0].0.to_bits(), open[index].1))
        {
            let from = open.swap_remove(index).0;
            for edge in graph.edges_from(from) {
                let weight = best[from].0 + get_weight(to_units(edge).0, to_units(edge).1);
                if weight < best[edge.get_target()].0 {
                    best[edge.get_target()] = (weight, from, to_units(edge));
                    open.push((edge.get_target(), rng.random()));
                }
            }
        }
        let reversed_path = std::iter::successors(Some(leg[1]), |&vertex| Some(best[vertex].1))
            .take_while(|&vertex| vertex != leg[0]);
        steps.extend(reversed_path.map(|vertex| best[vertex].2).collect::<Vec<_>>().into_iter().rev());
    }
    (steps.iter().map(|step| step.0).sum(), steps.iter().map(|step| step.1).sum(), steps)
}

#[test]
fn literal_larac_terminates_with_an_accepted_route_on_every_scored_case() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let families = [
        ("binding-health", 600),
        ("ample-health", 300),
        ("low-health", 100),
        ("harmless-detour", 50),
        ("many-rounds", 32),
    ];
    for input in families.into_iter().flat_map(|(name, count)| generate_cases(name, 11, count)) {
        let (hull, health) = (input.compute_hull().unwrap(), input.health.unwrap());
        let bound =
            hull.find_bounding_walk(Cost::from_integer(health).0).map(|walk| Cost(walk.cost).to_f64());
        let is_accepted = |actual: Option<(f64, f64)>| {
            actual.is_some() == bound.is_some()
                && actual.is_none_or(|(distance, damage)| Some(distance) <= bound && damage <= health.into())
        };
        let is_binding = HealthClass::classify(health, &hull) == HealthClass::Binding;
        let insufficient_iterations =
            count_min_larac_iterations(&input, &hull, 3).checked_sub(1).filter(|_| is_binding);
        for _ in 0..16 {
            let (actual, has_terminated) = run_literal_larac(&input, 50, &mut rng);
            assert!(has_terminated && is_accepted(actual), "{actual:?} on\n{input}");
            assert!(
                insufficient_iterations.is_none_or(|max_iterations| !is_accepted(
                    run_literal_larac(&input, max_iterations, &mut rng).0
                )),
                "{insufficient_iterations:?} iterations sufficed on\n{input}"
            );
        }
    }
}

#[test]
fn every_suite_defeats_six_rounds_of_larac() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for seed in 0..10 {
        let count_iterations = |input: &MapInput| {
            let (answer, _) = run_literal_larac(input, 50, &mut rng);
            (0..50)
                .find(|&max_iterations| run_literal_larac(input, max_iterations, &mut rng).0 == answer)
                .unwrap()
        };
        let counts: Vec<_> = generate_cases("many-rounds", seed, 6).iter().map(count_iterations).collect();
        assert!(counts.iter().all(|&count| count > 6), "seed {seed}: {counts:?}");
    }
}

#[test]
fn optimal_route_uses_the_metro_exactly_at_even_indices() {
    for (name, metric) in [("shortest-metro", Metric::Distance), ("fastest-metro", Metric::Time)] {
        for (index, input) in generate_cases(name, 4, 140).iter().enumerate() {
            let route = input.map.find_min_cost_route(metric, &input.list_stops()).unwrap();
            assert_eq!(
                route.windows(2).any(|step| input.map.get_ride_target(step[0]) == Some(step[1])),
                index % 2 == 0,
                "{input}"
            );
        }
    }
}

#[test]
fn many_waypoint_routes_revisit_a_cell() {
    let routes = generate_cases("waypoints", 5, 160)
        .into_iter()
        .filter_map(|input| input.map.find_min_cost_route(Metric::Distance, &input.list_stops()));
    assert!(routes.filter(|route| route.iter().collect::<HashSet<_>>().len() < route.len()).count() >= 60);
}

#[test]
fn queue_script_contains_only_its_operation_and_is_independent_of_ties() {
    for focus in
        [QueueTarget::Remove, QueueTarget::Lower, QueueTarget::Raise, QueueTarget::Absent, QueueTarget::Empty]
    {
        for script in (0..100).map(|index| QueueScript::generate(Seed(6), index, focus)) {
            let operations: Vec<_> = script.iter_targets().collect();
            assert!(operations.contains(&Some(focus)) && script.queued <= 144, "{script}");
            assert!(
                operations
                    .iter()
                    .all(|operations| [Some(focus), Some(QueueTarget::Remove)].contains(operations)),
                "{script}"
            );
        }
    }
}

#[test]
fn queue_scenarios_have_their_property_and_are_independent_of_ties() {
    let generate_scripts =
        |scenario| (0..20).map(move |index| QueueScript::generate_scenario(Seed(6), index, scenario));
    for scenario in [QueueScenario::CloseKeys, QueueScenario::InfiniteKeys, QueueScenario::TwoQueues] {
        for script in generate_scripts(scenario) {
            let is_scorable = |target| matches!(target, Some(QueueTarget::Lower | QueueTarget::Remove));
            assert!(script.iter_targets().all(is_scorable), "{script}");
            assert_eq!(script.keys.contains(&f64::INFINITY), scenario == QueueScenario::InfiniteKeys);
            assert_eq!(script.second_keys.is_empty(), scenario != QueueScenario::TwoQueues);
        }
    }
    let has_close_keys = |script: QueueScript| {
        script.keys.windows(2).any(|pair| pair[0] != pair[1] && (pair[0] - pair[1]).abs() < 1e-14)
    };
    assert!(generate_scripts(QueueScenario::CloseKeys).any(has_close_keys));
}

#[test]
fn scored_graph_scripts_use_no_unspecified_behaviour() {
    for focus in [
        GraphTarget::Edges,
        GraphTarget::Neighbors,
        GraphTarget::PathCost,
        GraphTarget::EdgeClass,
        GraphTarget::PreciseWeights,
    ] {
        assert!(
            (0..100)
                .all(|index| GraphScript::generate(Seed(7), index, focus).find_unscored_target().is_none())
        );
    }
}

#[test]
fn shuffle_permutations_are_stable() {
    assert_eq!(ShuffleSeed(0).generate_node_ids(4), [0, 1, 2, 3]);
    assert_eq!(ShuffleSeed(7).generate_node_ids(6), [7, 0, 5, 16, 10, 14]);
}
