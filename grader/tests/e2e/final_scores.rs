//! Final scores: resubmissions, the late penalty, adjustments and the roster.

use crate::support::*;

const ADJUSTMENTS_PATH: &str = "grader-report/adjustments.csv";

#[test]
fn a_download_a_resubmission_an_adjustment_and_a_regrade_reach_the_sheet() {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", format!("late_percent = 10\n{FEW_CASES_SETTINGS}"));
    let download = merge_files([
        prefix_paths("onestudent_LATE_101_9001_", load_sample(CORRECT_SAMPLE)),
        prefix_paths("twostudent_102_9002_", load_sample(UNCOMPILABLE_SAMPLE)),
        prefix_paths("threestudent_103_9003_", load_sample(BLANK_SAMPLE)),
    ]);
    workspace.write_file("download.zip", create_zip(&download));
    workspace.run_grader("--all download.zip");
    let first_hash = workspace.read_results().get_row("twostudent_102")["source_hash"].clone();

    workspace.write_files("mailed", &load_sample(CORRECT_SAMPLE));
    workspace
        .run_grader("--all mailed --id 102 --seed 2")
        .assert_output_contains("twostudent_102: 0.0 → 100.0");
    workspace.write_file(ADJUSTMENTS_PATH, workspace.read_file(ADJUSTMENTS_PATH) + "103,add,7.5,write-up\n");
    let format_sheet = |scores: [&str; 3]| {
        let rows: String =
            scores.iter().zip(101..).map(|(score, id)| format!("\"N, N\",{id},A,{score}\n")).collect();
        format!("Student,ID,Section,Maze (55)\n    Points Possible,,,20.00\n{rows}")
    };
    workspace.write_file("sheet.csv", format_sheet(["", "", ""]));
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("different seeds");

    workspace.run_grader("--all download.zip --seed 3");
    let results = workspace.read_results();
    let earlier = results.get_row("twostudent_102")["earlier_attempts"].as_array().unwrap();
    assert_eq!(earlier.iter().map(|attempt| &attempt["source_hash"]).collect::<Vec<_>>(), [&first_hash]);
    assert_eq!(
        (results.get_score("threestudent_103"), &results.get_row("threestudent_103")["final_score"]),
        (10.0, &17.5.into())
    );
    workspace.run_grader("gradebook sheet.csv");
    assert_eq!(workspace.read_file("sheet-filled.csv"), format_sheet(["18.00", "20.00", "3.50"]));
}

#[test]
fn an_early_id_and_a_changed_name_leave_one_row() {
    let workspace = TestWorkspace::new();
    workspace.write_files("mailed", &load_sample(CORRECT_SAMPLE));
    workspace.run_without_java("--all mailed --id 12");
    let hash = workspace.read_results().get_row("12")["source_hash"].clone();
    for name in ["Participant", "Student One"] {
        workspace.write_file(
            "in.zip",
            create_zip(&prefix_paths(
                &format!("{name}_12_assignsubmission_file/"),
                load_sample(WRONG_SAMPLE),
            )),
        );
        workspace
            .run_without_java("--all in.zip")
            .assert_output_contains("newer version that does not count");
        let results = workspace.read_results();
        assert_eq!(results.list_ids(), [format!("{name}_12")]);
        assert_eq!(results.get_rows()[0]["source_hash"], hash);
    }
    workspace.run_without_java("--all mailed --id 21").assert_exit_code(2).assert_output_contains("--new");
}

#[test]
fn regrading_one_student_does_not_pin_their_attempt() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE), ("s2", UNCOMPILABLE_SAMPLE)]);
    workspace.run_without_java("--all class");
    workspace.run_without_java("--all class/s2");
    workspace.write_files("class/s2", &load_sample(CORRECT_SAMPLE));
    workspace.run_without_java("--all class");
    let results = workspace.read_results();
    assert_eq!(results.get_row("s2")["source_hash"], results.get_row("s1")["source_hash"]);
}

#[test]
fn roster_ids_persist_and_can_be_corrected() {
    let workspace = TestWorkspace::with_class(&[
        ("lab-s1", CORRECT_SAMPLE),
        ("lab-s2", CORRECT_SAMPLE),
        ("lab-s5", CORRECT_SAMPLE),
    ]);
    workspace.write_file("roster.csv", "Login;Student ID\r\nS1;001\r\nlab-s2;002\r\ns3;003\r\n");
    workspace
        .run_without_java("--all class --roster roster.csv")
        .assert_output_contains("lab-s5: not on the roster");
    assert_eq!(workspace.read_results().get_row("003")["status"], "missing");
    workspace.run_without_java("--all class");
    assert_eq!(workspace.read_results().list_ids(), ["001", "002", "003", "lab-s5"]);
    workspace.write_file("roster.csv", "folder,id\ns1,001\ns2,020\ns5,003\n");
    workspace.run_without_java("--all class --roster roster.csv");
    assert_eq!(workspace.read_results().list_ids(), ["001", "003", "020"]);
    assert_ne!(workspace.read_results().get_row("003")["status"], "missing");
    workspace.write_file("roster.csv", "folder,id\ns1,001\ns1,002\n");
    workspace
        .try_run_grader("--all class --roster roster.csv")
        .assert_exit_code(2)
        .assert_output_contains("line 3");
}

#[test]
fn an_invalid_adjustment_aborts_the_run_and_reports_its_line() {
    let workspace = TestWorkspace::with_class(&[("s1", CORRECT_SAMPLE)]);
    for row in
        ["s1,add,7,5", "s1,add,7,5,write-up", "s1,percent,0.9,", "s1,percent,-10,", "s1,set,,", "s1,bonus,1,"]
    {
        workspace.write_file(ADJUSTMENTS_PATH, format!("student,action,value,reason\n\n{row}\n"));
        workspace
            .try_run_grader("--all class")
            .assert_exit_code(2)
            .assert_output_contains("adjustments.csv: line 3");
    }
}

#[test]
fn exported_sources_are_normalized_current_and_overwrite_no_untracked_file() {
    let workspace = TestWorkspace::with_class(&[("s2", CORRECT_SAMPLE)]);
    let main = "class NumberMaze { Node node; } // not Tester\n";
    workspace.write_file("class/s1/src/NumberMaze-1.java", format!("\u{feff}{}", main.replace('\n', "\r\n")));
    workspace.write_file("class/s1/src/Node.java", "class Node {}");
    workspace.write_file("class/s1/src/Tester.java", "class Tester { NumberMaze maze; }");
    workspace.run_without_java("--all class");
    workspace.run_grader("export sources --out clean").assert_output_contains("2 students");
    let expected = merge_files([
        create_file_map("NumberMaze.java", main),
        create_file_map("Node.java", "class Node {}"),
    ]);
    assert!(read_files(&workspace.resolve_path("clean/s1")) == expected);

    workspace.write_files("mailed", &load_sample(WRONG_SAMPLE));
    workspace.run_without_java("--all mailed --id s1");
    workspace.run_grader("export sources --out clean");
    assert!(read_files(&workspace.resolve_path("clean/s1")) == load_sample(WRONG_SAMPLE));
    workspace
        .try_run_grader("export sources --out class")
        .assert_exit_code(2)
        .assert_output_contains("NumberMaze.java");
    assert!(!workspace.resolve_path("class/s1/NumberMaze.java").exists());
}

#[test]
fn an_unclosed_quote_stops_the_run_and_a_legacy_roster_is_decoded() {
    let workspace = TestWorkspace::new();
    workspace.write_file("class/s1/number_maze.py", SYNTAX_ERROR);
    workspace.write_file("class/s2/number_maze.py", SYNTAX_ERROR);
    for rows in ["s1,1,\"One\ns2,2,Two\n", "s1,1,\"One\ns2,2,Two\"\n"] {
        workspace.write_file("roster.csv", format!("folder,id,name\n{rows}"));
        workspace
            .try_run_grader("--all class --roster roster.csv")
            .assert_exit_code(2)
            .assert_output_contains("line 2: a cell has an unclosed quote");
    }
    workspace.write_file("roster.csv", b"folder,id,name\ns1,1.0,\xc9l\xe8ve M\xfcller\n");
    workspace.run_grader("--all class --roster roster.csv");
    assert_eq!(workspace.read_results().get_row("1")["name"], "Élève Müller");
    for ending in ["b\n", "\"b, c\"\n", "b\"\n"] {
        workspace.write_file(
            ADJUSTMENTS_PATH,
            format!("student,action,value,reason\ns1,add,5,\"a\ns2,set,40,{ending}"),
        );
        workspace
            .try_run_grader("report")
            .assert_exit_code(2)
            .assert_output_contains("line 2: a cell has an unclosed quote");
    }
    workspace.write_file(ADJUSTMENTS_PATH, "student,action,value,reason\ns1,add,5,\"two\nlines, of text\"\n");
    workspace.run_grader("report").assert_output_contains("0.0 → 5.0");
}
