//! Safe-house behaviour that the audit of its samples does not cover.

use crate::support::*;
use serde_json::json;

const RUINS_MAP: &str = "pprrxxxxx\nfsrrddppp\ndppxxpxdr\nddppprrdp\nfdpxxrxre\n";

fn create_workspace(overlay: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_files(
        "work",
        &load_sample(SAFE_HOUSE_SAMPLE).into_iter().chain(load_sample(overlay)).collect::<Files>(),
    );
    workspace
}

fn read_checks(workspace: &TestWorkspace) -> Vec<Json> {
    workspace.read_results().get_row("work")["checks"].as_array().unwrap().clone()
}

#[test]
fn solve_gives_each_route_of_a_map() {
    let workspace = TestWorkspace::new();
    workspace.write_file("map.dat", format!("{RUINS_MAP}health 22\n"));
    let solve_map = |options: &str| -> Json {
        Json::parse(&workspace.run_grader(&format!("solve map.dat --json {options}")).stdout)
    };
    let costs = ["shortest", "fastest", "safest", "larac"]
        .map(|route| solve_map(&format!("--route {route}"))["cost"].clone());
    assert_eq!(costs, [15, 20, 20, 23]);
    assert!(solve_map("--route safest --health 12")["path"].is_null());
    assert_eq!(solve_map("--route bfs")["path"][0], json!([1, 1]));
    workspace.write_file("map.dat", RUINS_MAP);
    workspace
        .try_run_grader("solve map.dat --route safest")
        .assert_exit_code(2)
        .assert_output_contains("needs a health");
}

#[test]
fn a_correct_solution_passes_at_least_3000_scored_cases() {
    let workspace = create_workspace(SAFE_HOUSE_SAMPLE);
    assert_eq!(workspace.run_grader("--all work").get_last_line(), "Your score: 100.0 out of 100.0");
    let scored = read_checks(&workspace).into_iter().filter(|check| check["max_score"] != 0.0);
    assert!(scored.map(|check| check["passed"].as_u64().unwrap()).sum::<u64>() >= 3000);
}

#[test]
fn the_first_failing_level_is_recommended_and_its_saved_case_reproduces() {
    let workspace = create_workspace("safe-house/l3-raised-key-ignored");
    workspace.run_grader("work").assert_output_contains("Start with level 3");
    workspace.run_grader("--all work --cases grader-report/cases --out again");
    let replay_results = workspace.read_results_in("again");
    assert_eq!(
        (replay_results.get_score("work"), &replay_results.get_row("work")["checks"][0]["name"]),
        (0.0, &"l3-raise-keys".into())
    );
}

#[test]
fn a_given_map_that_is_unfair_to_score_is_only_advisory() {
    let workspace = create_workspace(SAFE_HOUSE_SAMPLE);
    workspace.write_file("maps/inexact.dat", format!("check l8-binding-health\n{RUINS_MAP}health 27\n"));
    workspace.write_file("maps/shut-in.dat", "spme\n");
    assert_eq!(
        workspace.run_grader("--all work --cases maps").get_last_line(),
        "Your score: 100.0 out of 100.0"
    );
    let list_check_names = |is_scored: bool| -> Vec<Json> {
        read_checks(&workspace)
            .into_iter()
            .filter(|check| (check["max_score"] != 0.0) == is_scored)
            .map(|check| check["name"].clone())
            .collect()
    };
    assert_eq!(list_check_names(true), ["l1-bfs", "l1-dfs"]);
    assert_eq!(list_check_names(false), ["l4-unreachable", "l8-any-multiplier"]);
}

#[test]
fn custom_tile_costs_fail_stale_code_only_in_level_0() {
    let workspace = create_workspace(SAFE_HOUSE_SAMPLE);
    workspace.write_file("grader.toml", "[tiles.desert]\ndistance = 4\ntime = 2\ndamage = 1\n");
    workspace
        .run_grader("work")
        .assert_output_contains("a new DesertTile has distanceCost 2, but the table says 4");
    assert_eq!(workspace.read_results().get_score("work"), 99.0);
    workspace.write_file("grader.toml", "[tiles.dessert]\ndistance = 4\ntime = 2\ndamage = 1\n");
    workspace.try_run_grader("work").assert_exit_code(2).assert_output_contains("dessert");
}

#[test]
fn the_import_policy_decides_what_a_library_heap_costs() {
    let workspace = create_workspace("safe-house/l3-library-heap");
    for (policy, score) in [("off", 100.0), ("default", 85.0), ("strict", 0.0)] {
        workspace.write_file("grader.toml", format!("[java]\nimports = \"{policy}\"\n"));
        workspace.run_grader("work");
        assert_eq!(workspace.read_results().get_score("work"), score, "{policy}");
    }
    assert_json_contains(&workspace.read_results().get_row("work")["findings"], "java.util.PriorityQueue");
}

#[test]
fn an_advisory_check_counts_once_staff_give_it_points() {
    let workspace = create_workspace(SAFE_HOUSE_SAMPLE);
    workspace.write_file("grader.toml", "[points]\nl8-optimum = 5\n");
    workspace.run_grader("--all work --check l8-optimum,l0");
    assert!((50.0..=90.0).contains(&workspace.read_results().get_score("work")));
}

#[test]
fn heap_scaling_fails_exactly_the_linear_operations() {
    const QUEUE_FILE: &str = "finalproject/TilePriorityQ.java";
    let mut rebuilding_heap = load_sample(SAFE_HOUSE_SAMPLE);
    let source = String::from_utf8(rebuilding_heap[QUEUE_FILE].clone()).unwrap();
    let rebuild = "for (int i = heap.size() / 2; i >= 0; i--) downHeap(i);";
    rebuilding_heap.insert(QUEUE_FILE.into(), source.replace("upHeap(position.get(t));", rebuild).into());
    let workspace = TestWorkspace::new();
    workspace.write_files("class/heap", &load_sample(SAFE_HOUSE_SAMPLE));
    workspace.write_files("class/scan", &load_sample("safe-house/right-linear-scan-queue"));
    workspace.write_files("class/rebuild", &rebuilding_heap);
    for (id, operation, is_accepted) in [
        ("heap", "remove", true),
        ("heap", "lower", true),
        ("scan", "remove", false),
        ("rebuild", "remove", true),
        ("rebuild", "lower", false),
    ] {
        workspace.write_file("probe.dat", format!("scaling {operation} 1\n"));
        let output = workspace.try_run_grader(&format!("replay probe.dat class/{id}"));
        output.assert_output_contains(["does not scale like a heap", "accepted"][usize::from(is_accepted)]);
    }
}

#[test]
fn the_quick_run_fails_twenty_relaxation_passes() {
    let workspace = create_workspace("safe-house/l4-twenty-bfs-passes");
    workspace.run_grader("work").assert_output_contains("Start with level 4");
    assert!(workspace.read_results().get_score("work") < 93.0);
}
