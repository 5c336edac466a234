//! The derived suite, on native labs.

mod labs;
mod wrong_solvers;

use generators::Seed;
use generators::derive::*;
use labs::*;
use solver::space::{Cost, Limits, Move, SearchError};
use std::collections::HashSet;
use wrong_solvers::{count_late_marking_entries, list_wrong_solvers, solve_correctly};

fn build_options(lab: &TestLab, effort: Effort) -> DeriveOptions {
    DeriveOptions {
        seed: Seed(1),
        sizes: lab.sizes.clone(),
        large_size: None,
        limits: Limits::default(),
        effort,
    }
}

fn list_cases(lab: &TestLab, suite: &DerivedSuite) -> Vec<Case> {
    let cases = suite.checks.iter().flat_map(|check| &check.cases);
    cases
        .flat_map(|case| std::iter::once(&case.recipe).chain(&case.control))
        .map(|recipe| lab.replay_recipe(recipe))
        .collect()
}

fn get_check(suite: &DerivedSuite, kind: CheckKind) -> &[DerivedCase] {
    &suite.checks.iter().find(|check| check.kind == kind).expect("the check is filled").cases
}

fn list_unfilled(suite: &DerivedSuite) -> Vec<(CheckKind, UnfilledReason)> {
    suite.unfilled_checks.iter().map(|check| (check.kind, check.reason)).collect()
}

#[test]
fn a_full_suite_fails_wrong_solvers_that_are_not_fault_models() {
    for (lab, solvers) in list_wrong_solvers() {
        let cases = list_cases(&lab, &derive_suite(&lab, &build_options(&lab, Effort::Full)).unwrap());
        assert_eq!(cases.iter().collect::<HashSet<_>>().len(), cases.len(), "a case occurs twice");
        for (name, solver) in solvers {
            assert!(
                cases.iter().rev().any(|case| solver(&lab, case) != solve_correctly(&lab, case)),
                "{name}"
            );
        }
    }
}

#[test]
fn a_suite_has_a_case_with_exponentially_many_shortest_paths() {
    let lab = TestLab { sizes: 1..=20, ..JUMP_MAZE };
    for seed in 1..=3 {
        let options = DeriveOptions { seed: Seed(seed), ..build_options(&lab, Effort::Quick) };
        let suite = derive_suite(&lab, &options).unwrap();
        let entry_counts =
            list_cases(&lab, &suite).into_iter().map(|case| count_late_marking_entries(&lab, &case));
        assert!(entry_counts.max() > Some(1_000_000_000), "seed {seed}");
        assert!(suite.fault_coverage.iter().any(|row| row.model == "visited marked on dequeue"));
    }
}

#[test]
fn each_check_has_the_cases_that_its_name_states() {
    let lab = JUMP_MAZE;
    let suite =
        derive_suite(&lab, &DeriveOptions { large_size: Some(40), ..build_options(&lab, Effort::Quick) })
            .unwrap();
    let solve_recipe = |recipe| solve_correctly(&lab, &lab.replay_recipe(recipe));
    assert_eq!(list_unfilled(&suite), []);
    assert_eq!(solve_recipe(&get_check(&suite, CheckKind::SmallCases)[0].recipe), Some(0));
    for case in get_check(&suite, CheckKind::NoPath) {
        assert_eq!(solve_recipe(&case.recipe), None);
        assert!(solve_recipe(case.control.as_ref().unwrap()) > Some(0));
    }
    let large_case = &get_check(&suite, CheckKind::LargeCases)[0].recipe;
    assert!(large_case.size == 40 && large_case.choices.is_empty() && solve_recipe(large_case).is_some());

    let without_up = TestLab {
        list_moves: |case, state| {
            (JUMP_MAZE.list_moves)(case, state).into_iter().filter(|step| step.label != 'U').collect()
        },
        ..JUMP_MAZE
    };
    let needs_up = |case: &Case| solve_correctly(&without_up, case) != solve_correctly(&lab, case);
    assert!(
        get_check(&suite, CheckKind::EveryMove).iter().any(|case| needs_up(&lab.replay_recipe(&case.recipe)))
    );
    let case_count = list_cases(&lab, &suite).into_iter().filter(needs_up).count();
    assert!(suite.fault_coverage.contains(&FaultCoverage { model: "move U never taken".into(), case_count }));
}

#[test]
fn a_suite_depends_on_the_seed_and_not_on_the_thread_count() {
    let derive_on_threads = |seed, thread_count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(thread_count).build().unwrap();
        pool.install(|| {
            derive_suite(&TURNS, &DeriveOptions { seed: Seed(seed), ..build_options(&TURNS, Effort::Quick) })
                .unwrap()
        })
    };
    let suite = derive_on_threads(1, 1);
    assert_eq!(suite, derive_on_threads(1, 3));
    assert_ne!(suite, derive_on_threads(2, 1));
}

#[test]
fn large_state_spaces_get_fewer_cases_for_the_same_work() {
    let [maze, puzzle] = [JUMP_MAZE, SLIDING_PUZZLE]
        .map(|lab| derive_suite(&lab, &build_options(&lab, Effort::Quick)).unwrap());
    assert!(puzzle.work < 2 * maze.work, "{} and {}", puzzle.work, maze.work);
    assert!(puzzle.evaluated_case_count < maze.evaluated_case_count);
    assert_eq!(list_unfilled(&puzzle), [(CheckKind::NoPath, UnfilledReason::NoUnsolvableCase)]);
}

#[test]
fn an_unfilled_check_has_a_reason() {
    let derive_quickly =
        |lab: TestLab| list_unfilled(&derive_suite(&lab, &build_options(&lab, Effort::Quick)).unwrap());
    assert_eq!(derive_quickly(ROADS), [(CheckKind::EveryMove, UnfilledReason::NoFixedLabelSet)]);
    let kinds = [CheckKind::EveryMove, CheckKind::LeastCost, CheckKind::NoPath, CheckKind::LongPaths];
    let without_moves = TestLab { list_moves: |_, _| Vec::new(), ..JUMP_MAZE };
    assert_eq!(derive_quickly(without_moves), kinds.map(|kind| (kind, UnfilledReason::NoSolvableCase)));
}

#[test]
fn a_failure_of_the_rules_names_its_case() {
    let get_error = |lab: TestLab| {
        let limits = Limits { max_states: 1000, ..Limits::default() };
        derive_suite(&lab, &DeriveOptions { limits, ..build_options(&lab, Effort::Quick) }).unwrap_err()
    };
    let error = get_error(TestLab { sizes: 0..=3, ..JUMP_MAZE });
    assert_eq!((error.recipe.size, error.cause), (0, SearchError::Rules("size is 0".into())));
    let error = get_error(TestLab {
        list_moves: |_, state| vec![Move { label: 'U', target: (state.0 - 1, 0, 0), cost: Cost::ZERO }],
        ..JUMP_MAZE
    });
    assert_eq!((error.recipe.size, error.cause), (2, SearchError::TooManyStates(1000)));
}

#[test]
fn recorded_choices_replay_exactly() {
    let draw_values = |choices: &mut Choices| {
        let mut items = [1, 2, 3, 4, 5];
        choices.shuffle_items(&mut items);
        (items, choices.draw_integer(i64::MIN, i64::MAX), choices.draw_float(), choices.draw_index(3))
    };
    let mut choices = Choices::new(&Recipe::from_seed(Seed(1), "test", 0, 1));
    let values = draw_values(&mut choices);
    assert_eq!(draw_values(&mut Choices::new(&choices.to_recipe())), values);
    assert_eq!(
        draw_values(&mut Choices::new(&Recipe::default())),
        ([1, 2, 3, 4, 5], Some(i64::MIN), 0.0, Some(0))
    );

    let mut choices = Choices::new(&Recipe { choices: vec![u64::MAX], ..Recipe::default() });
    assert_eq!((choices.draw_integer(1, 0), choices.draw_index(0)), (None, None));
    assert_eq!(choices.draw_integer(10, 19), Some(15));
}

#[test]
fn shrinking_reduces_a_failing_grid() {
    let lab = TURNS;
    let has_detour = |recipe: &Recipe| {
        let exploration = lab.explore_case(&lab.replay_recipe(recipe), Limits::default()).unwrap();
        exploration.graph.get_optimum().is_some_and(|route| route.edges.len() > 2 * (recipe.size - 1))
    };
    let mut recipe =
        (0..).map(|index| Recipe::from_seed(Seed(1), "shrink", index, 12)).find(has_detour).unwrap();
    loop {
        let mut choices = Choices::new(&recipe);
        lab.generate_case(&mut choices, recipe.size).unwrap();
        match list_shrink_candidates(&choices, 2).into_iter().find(has_detour) {
            Some(smaller) => recipe = smaller,
            None => break,
        }
    }
    // A detour needs a side of at least 5.
    assert!(recipe.size <= 7, "{recipe:?}");
}
