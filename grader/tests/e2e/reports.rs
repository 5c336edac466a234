//! The pages and files that a run writes, and the commands that show one case.

use crate::support::*;
use regex::Regex;

const SEED: &str = "987654321";
const MARKUP: &str = "<img src=x>]]>|`[a](b)\u{1b}[2J\u{202e}\u{ffff}\n::error::&amp;";

/// A graded class with a correct, a wrong, an uncompilable and a missing submission.
fn grade_class() -> TestWorkspace {
    let workspace = TestWorkspace::with_class(&[
        ("id-right", CORRECT_SAMPLE),
        ("id-wrong", WRONG_SAMPLE),
        ("id-broken", UNCOMPILABLE_SAMPLE),
    ]);
    workspace.write_file("class/id-missing/essay.pdf", "%PDF");
    workspace.run_grader(&format!("--all class --seed {SEED}"));
    workspace
}

fn read_student_page(workspace: &TestWorkspace, id: &str) -> String {
    workspace.read_file(&format!("grader-report/students/{id}-number-maze.html"))
}

fn read_public_text(workspace: &TestWorkspace) -> String {
    let files = read_files(&workspace.resolve_path("grader-report/public"));
    assert_eq!(files.keys().collect::<Vec<_>>(), ["badge.svg", "index.html"]);
    String::from_utf8(files.into_values().flatten().collect()).unwrap()
}

fn find_captures(pattern: &str, text: &str) -> Vec<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|captures| captures[1].to_owned()).collect()
}

fn read_ranking(workspace: &TestWorkspace) -> Vec<String> {
    find_captures(r#"<th scope="row">([^<]*)"#, &read_public_text(workspace))
}

/// Applies `change` to the stored rows, and regenerates the reports.
fn report_with_changed_rows(workspace: &TestWorkspace, change: impl FnOnce(&mut Vec<Json>)) -> CommandOutput {
    let mut results = workspace.read_results().json;
    change(results["submissions"].as_array_mut().unwrap());
    workspace.write_file("grader-report/results.json", results.to_string());
    workspace.run_grader("report")
}

#[test]
fn secrets_stay_in_staff_files() {
    let workspace = grade_class();
    workspace.write_file(
        "grader-report/adjustments.csv",
        "student,action,value,reason\nid-wrong,set,12.34,copied from id-right\n",
    );
    workspace.run_grader("report");
    let key = workspace.read_results().json["pseudonym_key"].as_str().unwrap().to_owned();
    let (staff, student_text, public) = (
        workspace.read_file("grader-report/index.html"),
        read_student_page(&workspace, "id-wrong"),
        read_public_text(&workspace),
    );
    for secret in [SEED, "id-right", "copied"] {
        assert!(
            staff.contains(secret) && !student_text.contains(secret) && !public.contains(secret),
            "{secret}"
        );
    }
    assert!(!student_text.contains(&key) && !public.contains(&key));
    assert!(student_text.contains("12.34") && !public.contains("12.34") && !public.contains("id-wrong"));
}

#[test]
fn pseudonyms_follow_the_key_alone_and_break_ties() {
    let workspace = grade_class();
    let first = read_ranking(&workspace);
    let read_pseudonym =
        |id| find_captures(r#"class="pseudonym">([^<]*)"#, &read_student_page(&workspace, id)).remove(0);
    assert_eq!(first, ["id-right", "id-wrong", "id-broken"].map(read_pseudonym));

    let correct_row = workspace.read_results().get_row("id-right").clone();
    let copy_row = |number| {
        let mut row = correct_row.clone();
        row["id"] = format!("copy-{number}").into();
        row
    };
    report_with_changed_rows(&workspace, |rows| rows.extend((0..9).map(copy_row)));
    let larger = read_ranking(&workspace);
    assert!(first.iter().all(|name| larger.contains(name)) && larger[..10].is_sorted());
    assert_eq!(
        find_captures(r#"<tr><td class="number">(\d+)"#, &read_public_text(&workspace))[8..],
        ["1", "1", "11", "12"]
    );

    workspace.write_file("keyed.toml", "[scoreboard]\nkey = 'a key of our own course'");
    workspace.run_grader("report --config keyed.toml");
    assert!(read_ranking(&workspace).iter().all(|name| !larger.contains(name)));
    workspace.run_grader("report --names");
    assert_eq!(read_ranking(&workspace)[10..], ["id-wrong", "id-broken"]);
}

#[test]
fn a_null_score_is_never_reported_as_zero() {
    let workspace = grade_class();
    assert!(read_student_page(&workspace, "id-missing").contains("<b>No score</b>"));
    assert!(read_student_page(&workspace, "id-broken").contains("<b>0.0</b>"));
    assert!(workspace.read_file("grader-report/summary.md").contains("| id-missing | none | missing |"));
    let junit = workspace.read_file("grader-report/junit.xml");
    assert_eq!(find_captures(r#"<error [^>]*type="([^"]*)"#, &junit), ["missing"]);
    assert_eq!(junit.matches(r#"<property name="score""#).count(), 3);
    let mean =
        find_captures(r"mean score: ([\d.]+)", &read_public_text(&workspace))[0].parse::<f64>().unwrap();
    assert!((mean - (100.0 + workspace.read_results().get_score("id-wrong")) / 3.0).abs() < 0.01);
}

#[test]
fn a_quick_run_is_partial_in_every_report() {
    let workspace = TestWorkspace::with_class(&[("one", CORRECT_SAMPLE)]);
    workspace.run_grader("class/one");
    for name in ["index.html", "junit.xml", "summary.md", "public/index.html", "public/badge.svg"] {
        assert!(workspace.read_file(&format!("grader-report/{name}")).contains("partial"), "{name}");
    }
    let page = read_student_page(&workspace, "one");
    assert!(page.contains("result is partial") && !page.contains("<script"));
}

#[test]
fn markup_and_control_codes_stay_text_in_every_format() {
    let workspace = grade_class();
    let mut row = workspace.read_results().get_row("id-wrong").clone();
    for field in ["id", "language"] {
        row[field] = MARKUP.into();
    }
    row.set_optional("name", MARKUP);
    for field in ["notes", "doubts", "findings"] {
        row.set_optional(field, [MARKUP]);
    }
    for check in row["checks"].as_array_mut().unwrap() {
        check.set_optional("remark", MARKUP);
        for failure in check["failures"].as_array_mut().unwrap() {
            for field in ["message", "output", "location", "answer"] {
                failure[field] = MARKUP.into();
            }
        }
    }
    // First a class, then a single submission, whose summary has more detail.
    for kept_row_count in [4, 0] {
        report_with_changed_rows(&workspace, |rows| {
            *rows = [&rows[..kept_row_count], &[row.clone()]].concat()
        });
        workspace.run_grader("report --names").assert_output_lacks("\u{1b}").assert_output_lacks("\n::");
        let mut files = read_files(&workspace.resolve_path("grader-report"));
        files.retain(|name, _| [".html", ".xml", ".md"].iter().any(|extension| name.ends_with(extension)));
        let shown = files.iter().filter(|(name, bytes)| {
            let text = str::from_utf8(bytes).unwrap();
            assert!(!text.contains("<img") && !text.contains(['\u{1b}', '\u{202e}', '\u{ffff}']), "{name}");
            text.contains("img src=x")
        });
        assert_eq!(shown.count(), 5);
        let summary = workspace.read_file("grader-report/summary.md");
        assert!(summary.contains(r"\]\]&gt;\|\`\[a\](b)") && !summary.contains("\n::"), "{summary}");
    }
}

#[test]
fn the_summary_of_any_class_fits_githubs_limit() {
    let workspace = grade_class();
    let missing = workspace.read_results().get_row("id-missing").clone();
    let copy_with_long_id = |number| {
        let mut row = missing.clone();
        row["id"] = format!("{number}{}", "&".repeat(600)).into();
        row
    };
    report_with_changed_rows(&workspace, |rows| rows.extend((0..400).map(copy_with_long_id)));
    let summary = workspace.read_file("grader-report/summary.md");
    assert!(summary.len() < 1 << 20 && summary.ends_with("`scores.csv` has every row.\n"));
}

#[test]
fn report_applies_adjustments_and_lists_changed_scores() {
    let workspace = grade_class();
    workspace.write_file("old.json", workspace.read_file("grader-report/results.json"));
    workspace
        .write_file("grader-report/adjustments.csv", "student,action,value,reason\nid-right,percent,90,\n");
    workspace.run_grader("report grader-report").assert_output_contains("id-right: 100.0 → 90.0");
    assert_eq!(workspace.read_results().get_row("id-right")["final_score"], 90.0);
    assert!(read_student_page(&workspace, "id-right").contains("90.0 (90% kept)"));
    workspace.run_grader("report").assert_output_contains("No mark changed");
    workspace.run_grader("report --baseline old.json").assert_output_contains("id-right: 100.0 → 90.0");
    workspace
        .try_run_grader("report --out nowhere")
        .assert_exit_code(2)
        .assert_output_contains("no results in nowhere");
    assert!(!workspace.resolve_path("nowhere").exists());
}

#[test]
fn feedback_is_zipped_under_the_downloads_directory_names() {
    let directories = ["Student One_11_assignsubmission_file", "Élève Deux_12_assignsubmission_file_"];
    let workspace =
        TestWorkspace::with_class(&[(directories[0], CORRECT_SAMPLE), (directories[1], UNCOMPILABLE_SAMPLE)]);
    workspace.run_grader("--all class");
    workspace.write_file("grader-report/adjustments.csv", "student,action,value,reason\n12,set,55,\n");
    workspace.run_grader("export feedback").assert_output_contains("2 pages");
    let mut archive = zip::ZipArchive::new(
        std::fs::File::open(workspace.resolve_path("grader-report/feedback.zip")).unwrap(),
    )
    .unwrap();
    assert_eq!(archive.len(), 2);
    for (directory, expected_score) in directories.iter().zip(["<b>100.0</b>", "<b>55.0</b>"]) {
        let page = archive.by_name(&format!("{directory}/feedback-number-maze.html")).unwrap();
        assert!(std::io::read_to_string(page).unwrap().contains(expected_score));
    }
}

#[test]
fn the_printed_replay_command_fails_in_the_same_way() {
    for (name, flag) in [(WRONG_SAMPLE, "replay"), ("number-maze/stale-static-state", "--after")] {
        let workspace = TestWorkspace::with_class(&[("one", name)]);
        let output_text =
            workspace.run_grader("class/one --check up-or-left").assert_output_contains(flag).stdout;
        let command = find_captures("run it again: grader (.*)", &output_text).remove(0);
        let verdict = workspace.read_results().get_row("one")["checks"][0]["failures"][0]["verdict"].clone();
        let verdict = format!("✗ {}", verdict.as_str().unwrap());
        workspace.run_grader(&command).assert_output_contains(&verdict);
        workspace.run_grader(&command.replace("class/one", "--id one")).assert_output_contains(&verdict);
    }
}

#[test]
fn replay_prints_all_captured_output_and_requires_one_submission() {
    let workspace = TestWorkspace::with_class(&[("broken", UNCOMPILABLE_SAMPLE)]);
    let source = "public class NumberMaze { public static String solveMaze(int[][] maze) {
        for (int i = 0; i < 900; i++) System.out.println(\"line \" + i);
        return \"DURD\"; } }";
    workspace.write_file("class/talks/NumberMaze.java", source);
    workspace.write_file("maze.dat", MAZE_DURD);
    let run = workspace.run_grader("replay maze.dat class/talks").assert_output_contains("✓ accepted");
    assert_eq!(run.stdout.matches("| line ").count(), 900);
    workspace.run_grader("replay maze.dat class/broken").assert_output_contains("NumberMaze.java:23");
    workspace
        .try_run_grader("replay maze.dat class")
        .assert_exit_code(2)
        .assert_output_contains("looks like a class");
    workspace
        .try_run_grader("replay absent.dat class/talks")
        .assert_exit_code(2)
        .assert_output_contains("absent.dat");
}

#[test]
fn a_bare_map_is_replayed_for_each_check_that_fits_it() {
    let workspace = TestWorkspace::new();
    workspace.write_files(".", &load_sample("safe-house/right-heap-larac"));
    workspace.write_files(".", &load_sample("safe-house/l1-dfs-as-bfs"));
    workspace.write_file("map.dat", "spp\ndmd\nppe\n");
    let output_text =
        workspace.run_grader("replay map.dat").assert_output_contains("as l4-routes:\n  ✓ accepted").stdout;
    assert_eq!(find_captures(r"as (\S+):\n(?:    .*\n)*  ✗", &output_text), ["l1-bfs"]);
}

#[test]
fn show_draws_the_reference_alone_where_there_is_no_code() {
    let workspace = TestWorkspace::new();
    workspace.write_file("maze.dat", MAZE_DURD);
    let page = workspace.read_file(
        workspace.run_grader("show maze.dat").assert_output_contains("reference alone").get_last_line(),
    );
    assert!(page.contains("[0,6,3,5,8]") && !page.contains(r#"class="verdict""#));
    workspace.try_run_grader("show maze.dat absent").assert_exit_code(2).assert_output_contains("absent");
    workspace
        .try_run_grader("show maze.dat --health 5")
        .assert_exit_code(2)
        .assert_output_contains("only a map");
}

#[test]
fn a_large_maze_makes_no_page_large() {
    let workspace = TestWorkspace::with_class(&[("blank", BLANK_SAMPLE)]);
    workspace
        .write_file("cases/large.dat", format!("1000\n{}", format!("{}\n", "1 ".repeat(1000)).repeat(1000)));
    let shown = workspace.read_file(workspace.run_grader("show cases/large.dat class/blank").get_last_line());
    assert!(shown.contains("1000 × 1000") && shown.contains("you returned no path") && shown.len() < 50_000);
}

#[test]
fn a_student_page_references_an_oversized_case_by_path() {
    let workspace = TestWorkspace::with_class(&[("blank", BLANK_SAMPLE)]);
    workspace.run_grader("class --check up-or-left");
    assert!(read_student_page(&workspace, "blank").contains("download="));
    report_with_changed_rows(&workspace, |rows| {
        rows[0]["checks"][0]["failures"][0]["input"] = serde_json::Value::Null.into()
    });
    let page = read_student_page(&workspace, "blank");
    assert!(page.contains("<code>cases/maze-") && !page.contains("download=") && !page.contains("<script"));
}
