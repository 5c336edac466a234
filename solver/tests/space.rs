//! Search, replay and fault models over a state space, checked against the `pathfinding` crate.

use pathfinding::prelude::{bfs, dijkstra};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use solver::space::*;
use std::cell::Cell;
use std::cmp::Ordering;

/// (source, label, target, cost).
type TestEdge = (u8, char, u8, Cost);

/// An explicit graph that starts at 0. States 100 apart share a position.
#[derive(Clone, Debug)]
struct TestSpace {
    edges: Vec<TestEdge>,
    goals: Vec<u8>,
}

impl StateSpace for TestSpace {
    type State = u8;
    type Label = char;
    type Position = u8;
    type Error = &'static str;

    fn get_start(&self) -> Result<u8, Self::Error> {
        Ok(0)
    }

    fn is_goal(&self, state: &u8) -> Result<bool, Self::Error> {
        if *state == u8::MAX { Err("invalid state") } else { Ok(self.goals.contains(state)) }
    }

    fn list_moves(&self, state: &u8, moves: &mut Vec<Move<char, u8>>) -> Result<(), Self::Error> {
        let edges = self.edges.iter().filter(|edge| edge.0 == *state);
        moves.extend(edges.map(|&(_, label, target, cost)| Move { label, target, cost }));
        Ok(())
    }

    fn get_position(&self, state: &u8) -> Result<u8, Self::Error> {
        Ok(state % 100)
    }

    fn compare_states(&self, left: &u8, right: &u8) -> Ordering {
        left.cmp(right)
    }
}

const WHOLE_SPACE: Limits = Limits { max_states: 1000, max_moves: 5000, optional_states: 1000 };

/// Builds a space with goal 9. An integral cost becomes a `Cost::Integer`.
fn build_space(edges: &[(u8, char, u8, f64)]) -> TestSpace {
    let convert_cost =
        |cost: f64| if cost.fract() == 0.0 { Cost::Integer(cost as i64) } else { Cost::Float(cost) };
    TestSpace {
        edges: edges.iter().map(|&(a, label, b, cost)| (a, label, b, convert_cost(cost))).collect(),
        goals: vec![9],
    }
}

/// Costs are multiples of 0.1 in half of the spaces, so equal paths differ by rounding error.
fn generate_space() -> impl Strategy<Value = TestSpace> {
    let edges = prop::collection::vec((0..10_u8, prop::char::range('a', 'd'), 0..10_u8, 0..6_i64), 0..40);
    (edges, prop::collection::vec(0..10_u8, 1..3), any::<bool>()).prop_map(|(edges, goals, is_float)| {
        let convert_cost =
            |cost| if is_float { Cost::Float(cost as f64 / 10.0) } else { Cost::Integer(cost) };
        TestSpace {
            edges: edges.into_iter().map(|(a, label, b, cost)| (a, label, b, convert_cost(cost))).collect(),
            goals,
        }
    })
}

fn to_tenths(cost: Cost) -> i64 {
    (cost.to_f64() * 10.0).round() as i64
}

fn list_successors(space: &TestSpace, state: u8, is_allowed: impl Fn(char) -> bool) -> Vec<(u8, i64)> {
    let edges = space.edges.iter().filter(|edge| edge.0 == state && is_allowed(edge.1));
    edges.map(|edge| (edge.2, to_tenths(edge.3))).collect()
}

fn solve_independently(space: &TestSpace, is_allowed: impl Fn(char) -> bool) -> Option<i64> {
    dijkstra(&0, |&state| list_successors(space, state, &is_allowed), |state| space.goals.contains(state))
        .map(|found| found.1)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_optimum_matches_dijkstra_and_replays(space in generate_space(), optional_states in 0..12_u32) {
        let exploration = explore_space(&space, Limits { optional_states, ..WHOLE_SPACE }).unwrap();
        let optimum = exploration.graph.get_optimum();
        prop_assert_eq!(optimum.map(|route| to_tenths(route.cost)), solve_independently(&space, |_| true));
        let Some(route) = optimum else {
            prop_assert!(exploration.graph.is_complete());
            return Ok(());
        };
        let labels: Vec<char> = exploration.iter_labels(route).copied().collect();
        let positions: Vec<u8> = exploration.iter_positions(route).copied().collect();
        for replay in [replay_labels(&space, &labels, WHOLE_SPACE), replay_positions(&space, &positions, WHOLE_SPACE)] {
            let replay = replay.unwrap();
            prop_assert_eq!((replay.failure, to_tenths(replay.cost)), (None, to_tenths(route.cost)));
            prop_assert!(!replay.cost.exceeds(route.cost));
        }
    }

    #[test]
    fn replay_takes_the_cheapest_interpretation(space in generate_space(), answer in "[a-d]{0,5}") {
        let labels: Vec<char> = answer.chars().collect();
        let expected = dijkstra(
            &(0, 0),
            |&(state, index): &(u8, usize)| {
                let successors = list_successors(&space, state, |label| labels.get(index) == Some(&label));
                successors.into_iter().map(move |(target, cost)| ((target, index + 1), cost))
            },
            |(state, index)| *index == labels.len() && space.goals.contains(state),
        );
        let replay = replay_labels(&space, &labels, WHOLE_SPACE).unwrap();
        prop_assert_eq!(replay.failure.is_none().then(|| to_tenths(replay.cost)), expected.map(|found| found.1));
        let graph_replay = replay_labels(&explore_space(&space, WHOLE_SPACE).unwrap(), &labels, WHOLE_SPACE).unwrap();
        prop_assert_eq!((graph_replay.failure, to_tenths(graph_replay.cost)), (replay.failure, to_tenths(replay.cost)));
    }

    #[test]
    fn the_analysis_agrees_with_the_simulations(space in generate_space()) {
        let Exploration { graph, labels, .. } = explore_space(&space, WHOLE_SPACE).unwrap();
        let Some(analysis) = Analysis::new(&graph) else { return Ok(()) };
        let is_defeated = |model| simulate_fault(&graph, model, TieBreak::Listed).is_defeated;
        for order in PassOrder::ALL {
            let least = (0..).find(|&pass_count| !is_defeated(FaultModel::RelaxationPasses { order, pass_count }));
            prop_assert_eq!(Some(analysis.count_required_passes(order)), least);
        }
        for (index, &label) in (0..).zip(&labels) {
            let is_required = solve_independently(&space, |other| other != label) != solve_independently(&space, |_| true);
            prop_assert_eq!(is_defeated(FaultModel::MissingLabel(index)), is_required);
            prop_assert_eq!(analysis.find_required_labels() >> index & 1 == 1, is_required);
        }
    }

    #[test]
    fn a_model_is_right_where_its_fault_cannot_occur(space in generate_space()) {
        let mut unit_space = space.clone();
        unit_space.edges.iter_mut().for_each(|edge| edge.3 = Cost::Integer(1));
        let list_targets = |&state: &u8| list_successors(&space, state, |_| true).into_iter().map(|successor| successor.0);
        let move_count = bfs(&0, list_targets, |state| space.goals.contains(state)).map(|path| path.len() as i64 - 1);
        let [graph, unit_graph] = [&space, &unit_space].map(|space| explore_space(space, WHOLE_SPACE).unwrap().graph);
        for tie_break in TieBreak::ALL {
            use FaultModel::*;
            for model in [FewestMoves, FirstDiscoveryFinal, GoalOnDiscovery, KeyNeverLowered] {
                prop_assert_eq!(simulate_fault(&unit_graph, model, tie_break).cost, move_count.map(Cost::Integer));
            }
            for model in [VisitedByPosition, DepthCap(10), CostCap(60.0), Epsilon(0.01), RoundedCosts(0.1)] {
                prop_assert!(!simulate_fault(&graph, model, tie_break).is_defeated);
            }
        }
    }
}

#[test]
fn each_model_returns_its_characteristic_wrong_cost() {
    use FaultModel::*;
    let direct = [(0, 'a', 9, 5.0), (0, 'b', 1, 1.0), (1, 'a', 9, 1.0)];
    let detour = [(0, 'a', 1, 1.0), (1, 'a', 2, 1.0), (2, 'a', 9, 1.0), (0, 'b', 9, 2.0)];
    let stale_key =
        [(0, 'a', 1, 9.0), (0, 'b', 2, 1.0), (2, 'a', 1, 1.0), (1, 'a', 9, 1.0), (0, 'c', 9, 5.0)];
    let locked_door = [(0, 'a', 1, 1.0), (1, 'b', 100, 1.0), (100, 'c', 9, 1.0)];
    let near_tie = [(0, 'a', 9, 2.25), (0, 'b', 1, 0.5), (1, 'a', 9, 1.5)];
    let fractions = [(0, 'a', 9, 1.5), (0, 'b', 1, 0.875), (1, 'a', 9, 0.875)];
    let backward = [(0, 'a', 2, 1.0), (2, 'a', 1, 1.0), (1, 'a', 9, 1.0)];
    let cases: [(&[_], _, _); 15] = [
        (&detour, DepthFirst, Some(3.0)),
        (&detour, Greedy, Some(3.0)),
        (&direct, FewestMoves, Some(5.0)),
        (&direct, InadmissibleHeuristic(8.0), Some(5.0)),
        (&direct, FirstDiscoveryFinal, Some(5.0)),
        (&direct, GoalOnDiscovery, Some(5.0)),
        (&direct, DepthCap(1), Some(5.0)),
        (&direct, CostCap(1.0), None),
        (&direct, MissingLabel(1), Some(5.0)),
        (&stale_key, KeyNeverLowered, Some(5.0)),
        (&locked_door, VisitedByPosition, None),
        (&near_tie, Epsilon(0.5), Some(2.25)),
        (&near_tie, RoundedCosts(1.0), Some(2.25)),
        (&fractions, TruncatedCosts, Some(1.75)),
        (&backward, RelaxationPasses { order: PassOrder::Ascending, pass_count: 1 }, None),
    ];
    for (edges, model, expected) in cases {
        let graph = explore_space(&build_space(edges), WHOLE_SPACE).unwrap().graph;
        let simulation = simulate_fault(&graph, model, TieBreak::Listed);
        assert_eq!(
            (simulation.cost.map(Cost::to_f64), simulation.is_defeated),
            (expected, true),
            "{model:?}"
        );
    }
    let graph = explore_space(&build_space(&near_tie), WHOLE_SPACE).unwrap().graph;
    assert_eq!(Analysis::new(&graph).unwrap().find_cost_gap(), Some(0.25));
}

#[test]
fn a_failed_replay_gives_the_step_and_the_legal_prefix() {
    let space = build_space(&[(0, 'a', 1, 2.0), (1, 'b', 9, 3.0)]);
    let replay_path = |positions: &[u8]| {
        let replay = replay_positions(&space, positions, WHOLE_SPACE).unwrap();
        (replay.states, replay.failure)
    };
    assert_eq!(replay_path(&[]), (vec![0], Some(ReplayFailure::WrongStart)));
    assert_eq!(replay_path(&[1, 9]), (vec![0], Some(ReplayFailure::WrongStart)));
    assert_eq!(replay_path(&[0, 1]), (vec![0, 1], Some(ReplayFailure::GoalNotReached)));
    assert_eq!(replay_path(&[0, 1, 0]), (vec![0, 1], Some(ReplayFailure::IllegalMove { index: 2 })));
    let expected = Replay {
        states: vec![0, 1],
        cost: Cost::Integer(2),
        failure: Some(ReplayFailure::IllegalMove { index: 1 }),
    };
    assert_eq!(replay_labels(&space, &['a', 'a'], WHOLE_SPACE), Ok(expected));
}

#[test]
fn invalid_rules_are_errors() {
    let get_error = |edges: &[_]| explore_space(&build_space(edges), WHOLE_SPACE).unwrap_err();
    assert_eq!(get_error(&[(0, 'a', 9, -1.0)]), SearchError::InvalidCost(Cost::Integer(-1)));
    assert_eq!(
        get_error(&[(0, 'a', 9, f64::INFINITY)]),
        SearchError::InvalidCost(Cost::Float(f64::INFINITY))
    );
    assert_eq!(get_error(&[(0, 'a', 9, 1e16)]), SearchError::CostOverflow);
    assert_eq!(get_error(&[(0, 'a', u8::MAX, 1.0)]), SearchError::Rules("invalid state"));
}

/// The integers, with moves of ±1.
struct NumberLine {
    goal: i64,
    expansion_count: Cell<usize>,
}

impl StateSpace for NumberLine {
    type State = i64;
    type Label = i64;
    type Position = ();
    type Error = ();

    fn get_start(&self) -> Result<i64, ()> {
        Ok(0)
    }

    fn is_goal(&self, state: &i64) -> Result<bool, ()> {
        Ok(*state == self.goal)
    }

    fn list_moves(&self, state: &i64, moves: &mut Vec<Move<i64, i64>>) -> Result<(), ()> {
        self.expansion_count.update(|count| count + 1);
        moves.extend([1, -1].map(|label| Move { label, target: state + label, cost: Cost::Integer(1) }));
        Ok(())
    }

    fn get_position(&self, _: &i64) -> Result<(), ()> {
        Ok(())
    }

    fn compare_states(&self, left: &i64, right: &i64) -> Ordering {
        left.cmp(right)
    }
}

#[test]
fn an_infinite_space_is_explored_only_to_its_optimum() {
    let line = NumberLine { goal: 3, expansion_count: Cell::new(0) };
    let exploration = explore_space(&line, Limits::default()).unwrap();
    assert_eq!(line.expansion_count.get(), 5);
    let detour = [1, 1, 1, 1, -1];
    assert_eq!(replay_labels(&exploration, &detour, WHOLE_SPACE), Err(SearchError::Rules(UnexploredState)));
    assert_eq!(replay_labels(&line, &detour, WHOLE_SPACE).unwrap().cost, Cost::Integer(5));
}

#[test]
fn limits_bound_search_and_ambiguous_replay_but_not_the_length_of_an_answer() {
    let line = NumberLine { goal: 2000, expansion_count: Cell::new(0) };
    assert_eq!(explore_space(&line, WHOLE_SPACE).unwrap_err(), SearchError::TooManyStates(1000));
    assert_eq!(
        explore_space(&line, Limits { max_moves: 50, ..WHOLE_SPACE }).unwrap_err(),
        SearchError::TooManyMoves(50)
    );
    assert_eq!(replay_positions(&line, &[(); 2001], WHOLE_SPACE), Err(SearchError::TooManyStates(1000)));
    assert_eq!(replay_labels(&line, &[1; 2000], WHOLE_SPACE).unwrap().failure, None);
}
