//! Java safe houses with a renamed package or absent files, and `packaging_percent`.

use crate::support::*;
use regex::Regex;

const LATER_EDITION_SAMPLE: &str = "safe-house/right-later-edition";
const ZERO_SCORE_RULE: &str = "The handout gives 0";
/// Reduces the most expensive checks of a full run.
const REDUCED_CASE_COUNTS: &str = "[cases]\nl4-routes = 10\nl8-binding-health = 4\n";

fn load_renamed_sample(name: &str, root_package: &str) -> Files {
    map_contents(load_sample(name), |text| text.replace("finalproject", root_package))
}

/// Loads the sample `name` with every match of `pattern` replaced.
fn load_edited_sample(name: &str, pattern: &str, replacement: &str) -> Files {
    let pattern = Regex::new(pattern).unwrap();
    map_contents(load_sample(name), |text| pattern.replace_all(&text, replacement).into_owned())
}

fn remove_file(mut files: Files, class: &str) -> Files {
    files.remove(&format!("finalproject/{class}.java")).unwrap();
    files
}

/// The class has `renamed`, which is otherwise correct, and `absent`, which lacks level 6.
fn create_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_files("class/renamed", &load_renamed_sample(SAFE_HOUSE_SAMPLE, "mine"));
    workspace.write_files("class/absent", &remove_file(load_sample(SAFE_HOUSE_SAMPLE), "FastestPath"));
    workspace
}

#[test]
fn each_form_of_renamed_package_is_repaired() {
    let workspace = TestWorkspace::new();
    let mut with_helper = map_contents(load_renamed_sample(SAFE_HOUSE_SAMPLE, "org.lab"), |text| {
        text.replace("import org.lab.system.Tile;", "import org.lab.system.*;")
            .replace("GraphTraversal.BFS(", "org.lab.util.Search.listTiles(")
    });
    let helper = "package org.lab.util; public class Search { public static java.util.ArrayList<org.lab.system.Tile> \
                  listTiles(org.lab.system.Tile start) { return org\n.lab.GraphTraversal.BFS(start); } }";
    with_helper.insert("util/Search.java".into(), helper.into());
    let submissions = [
        ("helper", with_helper),
        ("case", load_renamed_sample(LATER_EDITION_SAMPLE, "FinalProject")),
        ("no-root", load_edited_sample(SAFE_HOUSE_SAMPLE, r"package finalproject;|finalproject\.", "")),
        ("no-packages", load_edited_sample(LATER_EDITION_SAMPLE, r"(package|import) finalproject.*;", "")),
        (
            "one-file",
            load_edited_sample(SAFE_HOUSE_SAMPLE, r"(?s)package finalproject;(.*class Graph )", "$1"),
        ),
    ];
    submissions.iter().for_each(|(id, files)| workspace.write_files(&format!("class/{id}"), files));
    let pasted =
        load_edited_sample(SAFE_HOUSE_SAMPLE, "package finalproject", "package\u{a0}finalproject\u{200b}");
    workspace.write_files("class/pasted", &pasted);
    workspace.run_grader("class");
    let results = workspace.read_results();
    for (id, _) in submissions {
        let row = results.get_row(id);
        assert!(row["score"] == 0.0 && row["packaging"]["repaired_score"] == 100.0, "{row:#}");
    }
    assert_eq!(results.get_score("pasted"), 100.0);
    results.get_row("pasted").assert_key_omitted("packaging");
}

#[test]
fn by_default_the_score_is_0_and_only_staff_see_the_repaired_score() {
    let workspace = create_workspace();
    let output = workspace.run_grader("class").assert_output_contains("2 compile-error");
    assert!(
        Regex::new(r"absent +safe-house +0\.0 +93\.0").unwrap().is_match(&output.stdout),
        "{}",
        output.stdout
    );
    let scores = workspace.read_file("grader-report/scores.csv");
    assert!(
        scores.contains("adjustments,repaired_score\n") && scores.contains(",0.0,0.0,100.0,,93.0\n"),
        "{scores}"
    );
    assert!(workspace.read_file("grader-report/index.html").contains(">93.0</td>"));
    let page = workspace.read_file("grader-report/students/absent-safe-house.html");
    assert!(page.contains("not handed in: FastestPath.java") && page.contains(ZERO_SCORE_RULE));
    assert!(!page.contains("93.0"));
    workspace
        .run_grader("class/renamed --check l0 --out own")
        .assert_output_contains("is in the package mine, but must be in finalproject")
        .assert_output_contains(ZERO_SCORE_RULE)
        .assert_output_contains("Your score: 0.0");

    workspace.write_file("map.dat", "check l4-routes\nspe\n");
    workspace
        .run_grader("replay map.dat --id renamed")
        .assert_output_contains("running a repaired copy")
        .assert_output_contains("✓ accepted");
}

#[test]
fn the_penalty_applies_to_cached_sharded_and_resubmitted_work() {
    let workspace = create_workspace();
    let arguments = "class --check l0 --check l6";
    workspace.run_grader(arguments);
    workspace.write_file("grader.toml", "seed = 1\npackaging_percent = 20");
    workspace.run_grader(arguments).assert_output_lacks("from the cache");
    workspace.run_grader(arguments).assert_output_contains("2 submissions unchanged");
    let results = workspace.read_results();
    assert_eq!(["renamed", "absent"].map(|id| results.get_score(id)), [80.0, 40.0]);
    assert_eq!(results.get_row("absent")["final_score"], 40.0);
    let page = workspace.read_file("grader-report/students/absent-safe-house.html");
    assert!(page.contains("50.0, less 20% for packaging") && !page.contains(ZERO_SCORE_RULE));

    for number in [1, 2] {
        workspace.run_grader(&format!("{arguments} --shard {number}/2 --out part{number}"));
    }
    workspace.run_grader("merge part1 part2 --out merged");
    assert_eq!(workspace.read_results_in("merged").summarize_grades(), results.summarize_grades());

    workspace.write_files("corrected", &load_sample(SAFE_HOUSE_SAMPLE));
    workspace
        .run_grader("corrected --id absent --check l0 --check l6")
        .assert_output_lacks("packaging penalty is");
    assert_eq!(workspace.read_results().get_score("absent"), 100.0);
    workspace.run_grader("attempts absent --use 1");
    workspace.write_file("grader.toml", "seed = 1\npackaging_percent = 50");
    workspace.run_grader(arguments);
    assert_eq!(workspace.read_results().get_score("absent"), 25.0);

    workspace.write_file("grader.toml", "packaging_percent = 101");
    workspace.try_run_grader(arguments).assert_exit_code(2).assert_output_contains("from 0 to 100");
}

#[test]
fn the_starter_earns_nothing_and_a_failed_repair_gives_no_points() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", "packaging_percent = 0");
    let load_without = |class| remove_file(load_sample(SAFE_HOUSE_SAMPLE), class);
    workspace.write_files("class/no-level-8", &load_without("SafestShortestPath"));
    workspace.write_files("class/no-graph", &load_without("Graph"));
    let syntax_error = map_contents(load_renamed_sample(SAFE_HOUSE_SAMPLE, "mine"), |text| {
        text.replace("new TilePriorityQ(", "new new TilePriorityQ(")
    });
    workspace.write_files("class/syntax-error", &syntax_error);
    workspace.write_files("class/unreadable", &load_without("FastestPath"));
    workspace.write_file("class/unreadable/rest.zip", "PK\x03\x04 truncated");
    workspace.try_run_grader("class").assert_exit_code(3);

    let results = workspace.read_results();
    assert_eq!(results.get_score("no-level-8"), 85.0);
    assert_json_contains(
        &results.get_row("no-level-8")["checks"],
        "SafestShortestPath.java was not handed in",
    );
    assert_eq!(results.get_row("unreadable")["status"], "not-graded");
    for (id, first_line) in [
        ("no-graph", "not handed in: Graph.java\n"),
        ("syntax-error", "finalproject/PathFindingService.java:75:"),
    ] {
        let row = results.get_row(id);
        assert!(
            row["status"] == "compile-error" && row["problem"].as_str().unwrap().starts_with(first_line),
            "{row:#}"
        );
    }
}

#[test]
fn a_platform_gets_the_penalized_score() {
    let workspace = create_workspace();
    workspace.write_file("grader.toml", format!("packaging_percent = 60\n{REDUCED_CASE_COUNTS}"));
    let output =
        workspace.run_grader("autograde gradescope class/absent --config grader.toml --allow-unconfined");
    let reply = Json::parse(&output.stdout);
    let total: f64 = reply["tests"]
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|test| test.get_optional("score")?.as_f64())
        .sum();
    assert!((total - 37.2).abs() < 1e-6, "total is {total}");
    assert_json_contains(&reply["output"], "the packaging penalty is 60%");
}

#[test]
fn an_audit_compares_the_repaired_score() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", REDUCED_CASE_COUNTS);
    workspace.write_files("samples/tiles", &load_sample("safe-house/packaging-absent-files"));
    workspace.write_file("samples/tiles/expect.toml", "status = 'compile-error'\nrepaired_score = 7");
    workspace
        .try_run_grader("audit samples")
        .assert_exit_code(1)
        .assert_output_contains("its repaired copy gets 6.0");
}
