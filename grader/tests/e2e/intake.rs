//! Assignment of files to students, and version selection. Most of these tests need no compiler.

use crate::mutations::*;
use crate::support::*;

/// The contents of the graded sources, as `export sources` writes them.
fn read_graded_sources(workspace: &TestWorkspace, arguments: &str) -> Vec<Vec<u8>> {
    workspace.run_intake(arguments);
    workspace.run_grader("export sources");
    read_files(&workspace.resolve_path("grader-report/sources")).into_values().collect()
}

fn load_maze_bytes(name: &str) -> Vec<u8> {
    load_maze_source(name).into_bytes()
}

#[test]
fn an_explicit_file_path_takes_precedence_over_sibling_files() {
    let workspace = TestWorkspace::new();
    workspace.write_file("mine/NumberMaze.java", load_maze_bytes(CORRECT_SAMPLE));
    workspace.write_file("mine/Other.java", load_maze_bytes(WRONG_SAMPLE));
    workspace.write_file("mine/NumberMaze (1).java", load_maze_bytes(BLANK_SAMPLE));
    workspace.write_file("mine/Helper.java", "class Helper {}");
    for (name, expected) in [("NumberMaze.java", CORRECT_SAMPLE), ("Other.java", WRONG_SAMPLE)] {
        assert_eq!(read_graded_sources(&workspace, &format!("mine/{name}")), [load_maze_bytes(expected)]);
    }
    workspace
        .try_run_grader("mine/Helper.java")
        .assert_exit_code(2)
        .assert_output_contains("nothing to grade");
}

#[test]
fn a_top_level_starter_or_solution_does_not_make_a_class_one_submission() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", WRONG_SAMPLE)]);
    workspace.write_files("class", &load_sample(BLANK_SAMPLE));
    assert_eq!(workspace.run_intake("class").list_ids(), ["NumberMaze.java", "s1", "s2"]);
    workspace.write_files("class", &load_sample(CORRECT_SAMPLE));
    workspace.write_file("class/s3.zip", create_zip(&load_sample(CORRECT_SAMPLE)));
    assert_eq!(workspace.run_intake("class").list_ids(), ["NumberMaze.java", "s1", "s2", "s3"]);
}

#[test]
fn backups_are_neither_detected_as_a_class_nor_selected() {
    let workspace = TestWorkspace::new();
    workspace.write_files("mine", &load_sample(CORRECT_SAMPLE));
    for directory in ["old", "v1", "attempt 2"] {
        workspace.write_files(&format!("mine/{directory}"), &load_sample(WRONG_SAMPLE));
    }
    for archive in ["submission.zip", "lab_2024_01_15.zip"] {
        workspace.write_file(&format!("mine/{archive}"), create_zip(&load_sample(WRONG_SAMPLE)));
    }
    assert_eq!(read_graded_sources(&workspace, "mine"), [load_maze_bytes(CORRECT_SAMPLE)]);
    assert_json_contains(
        &workspace.read_results().get_row("mine")["doubts"],
        "submission.zip/NumberMaze.java",
    );
}

#[test]
fn an_ide_project_is_one_submission_as_a_directory_or_a_zip() {
    let workspace = TestWorkspace::new();
    let project = merge_files([
        prefix_paths("app/src/main/java/", load_sample(CORRECT_SAMPLE)),
        create_file_map("settings.gradle", ""),
        create_file_map("gradle/w.jar", ""),
    ]);
    workspace.write_files("mine", &project);
    workspace.write_file(
        "mine.zip",
        create_zip(&merge_files([prefix_paths("lab/", project), create_file_map("report.pdf", "%PDF")])),
    );
    for path in ["mine", "mine.zip"] {
        assert_eq!(workspace.run_intake(path).list_ids(), ["mine"]);
    }
}

#[test]
fn downloads_are_found_beside_a_sheet_and_beside_each_other() {
    let workspace = TestWorkspace::new();
    let create_section_zip = |ids: [&str; 2]| {
        create_zip(&merge_files(
            ids.map(|id| prefix_paths(&format!("{id}_assignsubmission_file/"), load_sample(CORRECT_SAMPLE))),
        ))
    };
    workspace.write_file("sheet.csv", "");
    workspace.write_file("a.zip", create_section_zip(["One_1", "Two_2"]));
    assert_eq!(workspace.run_intake("").list_ids(), ["One_1", "Two_2"]);
    workspace.write_file("b.zip", create_section_zip(["One_3", "Four_4"]));
    assert_eq!(workspace.run_intake("").list_ids(), ["Four_4", "One_1", "One_3", "Two_2"]);
}

#[test]
fn the_later_upload_to_canvas_counts_unless_it_is_the_starter() {
    let workspace = TestWorkspace::new();
    workspace.write_file("in/one_4101_99_NumberMaze.java", load_maze_bytes(CORRECT_SAMPLE));
    workspace.write_file("in/one_4101_100_NumberMaze-1.java", load_maze_bytes(WRONG_SAMPLE));
    workspace.write_file("in/one_LATE_4101_101_NumberMaze-2.java", load_maze_bytes(BLANK_SAMPLE));
    assert_eq!(read_graded_sources(&workspace, "in"), [load_maze_bytes(WRONG_SAMPLE)]);
    assert_json_contains(&workspace.read_results().get_row("one_4101")["doubts"], "it was uploaded later");
}

#[test]
fn names_that_resemble_canvas_names_are_not_merged() {
    let workspace = TestWorkspace::new();
    let ids = ["lab_5_260001_one", "lab_5_260002_two"];
    ids.iter().for_each(|id| {
        workspace.write_file(&format!("class/{id}.zip"), create_zip(&load_sample(CORRECT_SAMPLE)))
    });
    assert_eq!(workspace.run_intake("class").list_ids(), ids);
}

#[test]
fn gradescope_teams_repeats_and_absentees_get_one_row_each() {
    let workspace = TestWorkspace::new();
    let format_record = |number, team: &[&str]| {
        let members: String = team.iter().map(|member| format!("  - {{':name': N, {member}}}\n")).collect();
        format!("submission_{number}:\n  :submitters:\n{members}")
    };
    let (one, two) = ("':sid': 1", "':sid': null, ':email': two@example.org");
    workspace.write_file(
        "in/submission_metadata.yml",
        format_record(9, &[one, two]) + &format_record(10, &[one]) + &format_record(11, &["':sid': '3'"]),
    );
    for directory in ["submission_9", "submission_10", "submission_12"] {
        workspace.write_files(&format!("in/{directory}"), &load_sample(CORRECT_SAMPLE));
    }
    let results = workspace.run_intake("in");
    assert_eq!(results.list_ids(), ["1", "3", "submission_12", "two@example.org"]);
    assert_json_contains(&results.get_row("1")["doubts"], "graded submission_10, not submission_9");
    assert_eq!(results.get_row("3")["status"], "missing");
}

#[test]
fn an_unreadable_submission_is_reported_and_affects_no_other() {
    let workspace = TestWorkspace::with_class(&[]);
    let create_correct_zip = || create_zip(&load_sample(CORRECT_SAMPLE));
    let nested = (0..4).fold(create_correct_zip(), |inner, _| create_zip(&create_file_map("a.zip", inner)));
    let cases = [
        (
            "corrupt",
            create_file_map("a.zip", &create_correct_zip()[..200]),
            "invalid or truncated zip archive",
        ),
        ("deep", create_file_map("a.zip", nested), "nest at most 4"),
        ("empty", create_file_map("NumberMaze.java", ""), "it is empty"),
        (
            "escape",
            create_file_map("a.zip", create_zip(&prefix_paths("../../", load_sample(CORRECT_SAMPLE)))),
            "has a `..` component",
        ),
        ("essay", create_file_map("essay.pdf", "%PDF"), "found essay.pdf"),
        ("hidden", create_file_map(".DS_Store", ""), "nothing was handed in"),
        ("huge", create_file_map("NumberMaze.java", " ".repeat(5 << 20)), "at most 4 MiB"),
        ("rar", create_file_map("a.rar", "Rar!"), "archives are opened"),
    ];
    let mut class = prefix_paths("right/", load_sample(CORRECT_SAMPLE));
    class.extend(cases.iter().flat_map(|(id, files, _)| prefix_paths(&format!("{id}/"), files.clone())));
    class.extend(create_file_map("comment/NumberMaze.java", "// class NumberMaze"));
    workspace.write_file("class.zip", create_zip(&class));
    workspace.run_grader("class.zip --check compiles");
    let results = workspace.read_results();
    assert_eq!(results.get_score("right"), 100.0);
    assert_eq!(results.get_row("comment")["status"], "compile-error");
    for (id, _, cause) in cases {
        assert!(results.get_row(id)["status"] == "missing" && results.get_row(id)["score"].is_null(), "{id}");
        assert_json_contains(results.get_row(id), cause);
    }
}

#[cfg(unix)]
#[test]
fn symlinks_are_not_followed_or_counted_towards_limits() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    workspace.write_file("class/s2/notes.txt", "");
    let names = (0..12).map(|number| format!("s1/A{number}.java")).chain(["s2/NumberMaze.java".into()]);
    for name in names {
        std::os::unix::fs::symlink(
            workspace.resolve_path("class/s1/NumberMaze.java"),
            workspace.resolve_path("class").join(name),
        )
        .unwrap();
    }
    let results = workspace.run_intake("class");
    assert_ne!(results.get_row("s1")["status"], "missing");
    assert_eq!(results.get_row("s2")["status"], "missing");
}

#[test]
fn code_for_a_newer_java_is_a_compile_error_only_if_the_course_pins_the_release() {
    let workspace = TestWorkspace::with_class(&[]);
    workspace.write_file(
        "class/list/NumberMaze.java",
        create_java_source("return new java.util.ArrayList<String>().getLast();"),
    );
    workspace
        .write_file("class/math/NumberMaze.java", create_java_source("return \"\" + Math.clamp(1, 2, 3);"));
    workspace.write_file(
        "class/switch/NumberMaze.java",
        create_java_source(
            "return switch ((Object) m) { case String s when s.isEmpty() -> s; default -> \"\"; };",
        ),
    );
    workspace.try_run_grader("class --check compiles");
    for row in workspace.read_results().get_rows() {
        let needs_newer_java =
            row["status"] == "not-graded" && row["problem"].to_string().contains("needs Java 21");
        assert!(needs_newer_java || row["score"] == 100.0, "{row:#}");
    }
    workspace.write_file("grader.toml", "java.release = 17");
    workspace.run_grader("class --check compiles");
    for row in workspace.read_results().get_rows() {
        assert_eq!(row["status"], "compile-error");
        assert_json_contains(&row["problem"], "NumberMaze.java:2:");
        assert_json_contains(&row["problem"], "needs Java 21");
    }
}

#[test]
fn a_mutated_safe_house_is_read_the_same_as_the_original() {
    let workspace = TestWorkspace::new();
    let gui_sources = merge_files([
        create_file_map(
            "finalproject/Main.java",
            "package finalproject; public class Main extends javafx.application.Application {}",
        ),
        create_file_map(
            "finalproject/system/Logger.java",
            "package finalproject.system; public class Logger { javafx.scene.Node node; }",
        ),
    ]);
    workspace.write_files("class/clean", &load_sample(SAFE_HOUSE_SAMPLE));
    workspace.write_files("class/windows/src", &merge_files([load_sample(SAFE_HOUSE_SAMPLE), gui_sources]));
    for (number, mutate) in COMMON_MUTATIONS.iter().enumerate() {
        workspace.write_files(&format!("class/{number}"), &mutate(load_sample(SAFE_HOUSE_SAMPLE)));
    }
    workspace.run_grader("class --check l0,l2").assert_output_contains("15 graded; mean score 100.0");
    workspace.run_grader("export sources");
    let read_exported = |id: &str| read_files(&workspace.resolve_path("grader-report/sources").join(id));
    assert_eq!(read_exported("clean").len(), 14);
    assert!(read_exported("windows") == read_exported("clean"));
}

#[test]
fn two_versions_of_a_project_are_never_mixed() {
    let workspace = TestWorkspace::new();
    let append_comment =
        |comment: &'static str| map_contents(load_sample(SAFE_HOUSE_SAMPLE), move |text| text + comment);
    let mut later = append_comment("// later");
    later.insert(
        "finalproject/system/Tile.java".into(),
        load_sample(SAFE_HOUSE_SAMPLE)["finalproject/system/Tile.java"].clone(),
    );
    workspace.write_files("mine/v1", &load_sample(SAFE_HOUSE_SAMPLE));
    workspace.write_files("mine/v2", &later);
    workspace.write_files("mine/z", &load_sample("safe-house/blank-starter"));
    let (mut graded, mut expected) =
        (read_graded_sources(&workspace, "mine --one"), Vec::from_iter(later.into_values()));
    graded.sort();
    expected.sort();
    assert!(graded == expected);
    assert_eq!(read_graded_sources(&workspace, "mine/v1/finalproject/tiles/MetroTile.java").len(), 14);
}

#[test]
fn a_later_or_top_level_blank_project_replaces_no_submission() {
    let (workspace, load_blank) = (TestWorkspace::new(), || load_sample("safe-house/blank-starter"));
    workspace.write_file("canvas/one_4101_100_work.zip", create_zip(&load_sample(SAFE_HOUSE_SAMPLE)));
    workspace.write_file("canvas/one_4101_101_work-1.zip", create_zip(&load_blank()));
    let house = load_sample(SAFE_HOUSE_SAMPLE);
    assert!(
        read_graded_sources(&workspace, "canvas")
            .iter()
            .all(|text| house.values().any(|expected| expected == text))
    );
    workspace.write_files(
        "class",
        &merge_files([load_blank(), prefix_paths("s1/", house.clone()), prefix_paths("s2/", house)]),
    );
    assert_eq!(workspace.run_intake("class").list_ids(), ["finalproject", "s1", "s2"]);
}

#[test]
fn a_maze_helper_called_graph_does_not_make_a_safe_house() {
    let workspace = TestWorkspace::new();
    workspace.write_file("mine/NumberMaze.java", load_maze_bytes(BLANK_SAMPLE));
    workspace.write_file("mine/Graph.java", "package lab; class Graph {}");
    assert_eq!(workspace.run_intake("mine").get_row("mine")["assignment"], "number-maze");
}

#[test]
fn a_student_whose_directory_is_called_java_is_one_of_the_class() {
    let workspace = TestWorkspace::with_class(&[("java", CORRECT_SAMPLE), ("other", WRONG_SAMPLE)]);
    assert_eq!(workspace.run_intake("class").list_ids(), ["java", "other"]);
}
