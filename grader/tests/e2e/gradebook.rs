//! `grader gradebook`.

use crate::support::*;
use std::fs;
use std::sync::LazyLock;

/// Students 11 and 12 share a name and score 100 and 10, group 13 scores 0, and student 14 submitted no code.
static RESULTS_JSON: LazyLock<String> = LazyLock::new(|| {
    let workspace = TestWorkspace::with_class(&[]);
    let create_submission =
        |owner: &str, files| prefix_paths(&format!("{owner}_assignsubmission_file/"), files);
    let download = merge_files([
        create_submission("Student One_11", load_sample(CORRECT_SAMPLE)),
        create_submission("Student One_12", load_sample(BLANK_SAMPLE)),
        create_submission("Group A_13", load_sample(UNCOMPILABLE_SAMPLE)),
        create_submission("Student Four_14", create_file_map("essay.pdf", "")),
    ]);
    workspace.write_files("class", &download);
    workspace.run_grader("--all class");
    workspace.read_file("grader-report/results.json")
});

fn create_graded_workspace() -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader-report/results.json", &*RESULTS_JSON);
    workspace
}

/// In `template`, `<old|new>` is a cell's value before and after `grader gradebook`.
#[track_caller]
fn assert_sheet_filled(
    workspace: &TestWorkspace,
    options: &str,
    template: &str,
    encode: fn(&str) -> Vec<u8>,
) -> CommandOutput {
    let cell = regex::Regex::new(r"<([^|]*)\|([^>]*)>").unwrap();
    let [before, after] = ["$1", "$2"].map(|replacement| encode(&cell.replace_all(template, replacement)));
    workspace.write_file("sheet.csv", &before);
    let run = workspace.run_grader(&format!("gradebook sheet.csv {options}"));
    let filled = fs::read(workspace.resolve_path("sheet-filled.csv")).unwrap();
    assert!(filled == after, "{}", String::from_utf8_lossy(&filled));
    assert_eq!(fs::read(workspace.resolve_path("sheet.csv")).unwrap(), before);
    run
}

fn encode_utf8(text: &str) -> Vec<u8> {
    text.into()
}

const MOODLE_SHEET: &str =
    "Identifier,\"Full name\",Group,Grade,\"Maximum Grade\",\"Last modified (grade)\",Feedback\r
\"Participant 12\",\"Student One\",,<|2.00>,20.00,-,\"très, \"\"bien\"\"\nvu\"\r
\"Participant 11\",\"Student One\",,<\"\"|\"20.00\">,20.00,-,=1+1\r
\r
\"Participant 13\",\"Student Three\",\"Group B\",,20.00,-,\r
\"Participant 14\",\"Student Four\",,,20.00,-,\r
\"Participant 15\",\"Student Five\",\"Group A\",<|0.00>,20.00,-,\r
\"Participant 16\",\"Student Six\",\"Group A\",<-|0.00>,20.00,-,";

#[test]
fn moodle_is_filled_by_id_and_group_and_keeps_every_other_byte() {
    let encode_latin1 = |text: &str| text.chars().map(|c| c as u8).collect();
    for encode in [encode_utf8, encode_utf16, encode_latin1, |text: &str| format!("\u{feff}{text}").into()] {
        assert_sheet_filled(&create_graded_workspace(), "", MOODLE_SHEET, encode)
            .assert_output_contains("no score:\n  Student Four")
            .assert_output_contains("Only in the sheet:\n  Student Three");
    }
}

#[test]
fn a_translated_sheet_takes_named_columns_and_decimal_commas() {
    let workspace = create_graded_workspace();
    let sheet = "ID,Name,Gruppe,Bewertung,Bestwertung\nTeilnehmer/in12,X,,<|\"1,50\">,\"15,00\"\n\
                 Teilnehmer/in13,Y,B,,\"15,00\"\nTeilnehmer/in15,Z,Group A,<|\"0,00\">,\"15,00\"\n";
    assert_sheet_filled(
        &workspace,
        "--column Bewertung --max-column Bestwertung --group-column Gruppe",
        sheet,
        encode_utf8,
    )
    .assert_output_contains("Only in the results:\n  Student Four_14\n  Student One_11");
    workspace.try_run_grader("gradebook sheet.csv").assert_exit_code(2).assert_output_contains("--column");
    workspace
        .try_run_grader("gradebook sheet.csv --column Bewertung")
        .assert_exit_code(2)
        .assert_output_contains("--max");
    workspace
        .try_run_grader("gradebook sheet.csv --column Bewertung --max 15")
        .assert_exit_code(2)
        .assert_output_contains("--group-column");
}

const CANVAS_SHEET: &str = "Student;ID;SIS User ID;Section;Essay (54);Maze (55);Current Score
;;;;;Manual Posting;
    Points Possible;;;;5;50;(read only)
One, Student;11;s11;A;4;<|50.00>;80
One, Student;12;s12;A;4;7;80
Four, Student;14;s14;A<|;;EX>
Five, Student;15;s15;A;;<|25.00>;
Student, Test;13;;A;;;
";

#[test]
fn canvas_uses_current_adjustments_and_keeps_existing_scores_without_overwrite() {
    let workspace = create_graded_workspace();
    workspace.write_file(
        "grader-report/adjustments.csv",
        "student,action,value,reason\n14,excused,,ill\ns15,set,50,on paper\n",
    );
    assert_sheet_filled(&workspace, "--column 55", CANVAS_SHEET, encode_utf8)
        .assert_output_contains("(12): 7, where the grader gives 5.00")
        .assert_output_lacks("Test");
    assert_eq!(workspace.read_results().get_row("Student Four_14")["excused"], true);
    assert_sheet_filled(
        &workspace,
        "--column maze --overwrite",
        &CANVAS_SHEET.replace(";7;", ";<7|5.00>;"),
        encode_utf8,
    );
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("--column")
        .assert_output_contains("Essay (54)")
        .assert_output_lacks("Current");
    for invalid_row in ["Student One,add,1,", "nobody,add,1,", "14,add,1,"] {
        workspace.write_file(
            "grader-report/adjustments.csv",
            format!("student,action,value,reason\n{invalid_row}"),
        );
        workspace
            .try_run_grader("gradebook sheet.csv --column 55")
            .assert_exit_code(2)
            .assert_output_contains("line 2");
    }
}

#[test]
fn an_adjustment_may_be_for_a_group_or_for_one_member_and_moodle_takes_no_more_than_its_maximum() {
    let workspace = create_graded_workspace();
    workspace.write_file(
        "grader-report/adjustments.csv",
        "student,action,value\n17,excused\nGroup A,add,50\n16,add,-10\n11,add,5\n",
    );
    let sheet = "Identifier,Group,Grade,Maximum Grade\nParticipant 11,,<|10.00>,10\nParticipant 15,Group A,<|5.00>,10\n\
                 Participant 16,Group A,<|4.00>,10\nParticipant 17,Group A,,10\n";
    assert_sheet_filled(&workspace, "", sheet, encode_utf8)
        .assert_output_contains("takes no mark:\n  Participant 11")
        .assert_output_contains("gradebook:\n  Participant 17");
    // 13 is both the group's number and a participant's.
    workspace.write_file("sheet.csv", MOODLE_SHEET);
    workspace.write_file("grader-report/adjustments.csv", "student,action,value\n13,excused\n");
    workspace.try_run_grader("gradebook sheet.csv").assert_exit_code(2).assert_output_contains("could be");
}

#[test]
fn the_input_sheet_and_untracked_files_are_never_overwritten() {
    let workspace = create_graded_workspace();
    assert_sheet_filled(&workspace, "", MOODLE_SHEET, encode_utf8);
    workspace
        .try_run_grader("gradebook sheet.csv --out ./sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("never overwritten");
    workspace.write_file("sheet-filled.csv", "edited");
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("sheet-filled.csv");
    assert_eq!(workspace.read_file("sheet-filled.csv"), "edited");
}

#[test]
fn partial_results_duplicate_names_and_another_class_are_rejected() {
    let workspace = TestWorkspace::with_class(&[("Student One", CORRECT_SAMPLE)]);
    let write_sheet = |rows: &str| {
        workspace.write_file("sheet.csv", format!("Identifier,Full name,Grade,Maximum Grade\n{rows}"))
    };
    write_sheet("Participant 1,Student One,,10\n");
    workspace.try_run_grader("gradebook sheet.csv").assert_exit_code(2).assert_output_contains("no results");
    for (arguments, code, message) in
        [("", 2, "partial"), ("--all", 3, "could not be graded"), ("--all --shard 1/2", 2, "1/2")]
    {
        workspace.run_without_java(&format!("class {arguments}"));
        workspace
            .try_run_grader("gradebook sheet.csv")
            .assert_exit_code(code)
            .assert_output_contains(message);
    }
    workspace.run_without_java("class --all");
    write_sheet("Participant 1,Student One,,10\nParticipant 2,Student One,,10\n");
    workspace.try_run_grader("gradebook sheet.csv").assert_exit_code(2).assert_output_contains("could be");
    workspace.write_files("class/1", &load_sample(WRONG_SAMPLE));
    workspace.write_files("class/Participant 1", &load_sample(WRONG_SAMPLE));
    workspace.run_without_java("class --all");
    write_sheet("Participant 1,Student Other,,10\n");
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("both 1 and Participant 1");
    write_sheet("Participant 3,Student Three,,10\n");
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("no student of the results");
}

#[test]
fn rewritten_group_names_match_and_a_groups_number_is_never_a_participants() {
    let workspace = TestWorkspace::new();
    for owner in ["R amp; D_1", "A_ Team_2", "Why_ gt;3_3", "snake case_4", "____5", "Renamed_6"] {
        workspace.write_file(&format!("class/{owner}_assignsubmission_file/number_maze.py"), SYNTAX_ERROR);
    }
    workspace.run_grader("--all class");
    let header = "Identifier,Full name,Group,Grade,Maximum grade\n";
    let members = ["R & D", "A* Team", "Why? >3", "snake_case", "***"].into_iter().zip(11..);
    let members: String =
        members.map(|(group, id)| format!("Participant {id},Member,{group},<|0.00>,10\n")).collect();
    let others: String = (1..=6).map(|id| format!("Participant {id},Other Student,Absent,,10\n")).collect();
    assert_sheet_filled(&workspace, "", &format!("{header}{members}{others}"), encode_utf8)
        .assert_output_contains("Only in the results:\n  Renamed_6");
    workspace.write_file(
        "sheet.csv",
        format!("{header}Participant 8,A,A* Team,,10\nParticipant 9,B,A? Team,,10\n"),
    );
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("any of the groups");
    workspace.write_file(
        "sheet.csv",
        "Identifier,Full name,Grade,Maximum grade\nParticipant 6,Other Student,,10\n",
    );
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("--group-column");
}

#[test]
fn a_scale_is_rejected_and_a_locked_row_is_listed_in_any_language() {
    let workspace = create_graded_workspace();
    for (header, options) in [("Identifier,Grade,Scale", ""), ("ID,Bewertung,Skala", "--column Bewertung")] {
        workspace.write_file("sheet.csv", format!("{header}\nParticipant 11,,\"Fail\nPass\"\n"));
        workspace
            .try_run_grader(&format!("gradebook sheet.csv --max 100 {options}"))
            .assert_exit_code(2)
            .assert_output_contains("on a scale");
    }
    for (header, options, [yes, no]) in [
        ("Identifier,Grade,Maximum grade,Grade can be changed", "", ["Yes", "No"]),
        ("ID,Note,Note maximale,La note peut être modifiée", "--column Note --max 10", ["Oui", "Non"]),
    ] {
        let sheet = format!("{header}\nParticipant 11,,10,{no}\nParticipant 12,<|1.00>,10,{yes}\n");
        assert_sheet_filled(&workspace, options, &sheet, encode_utf8)
            .assert_output_contains("Participant 11: the grader gives 10.00")
            .assert_output_contains("1 mark");
    }
}

#[test]
fn a_maximum_may_have_thousands_separators_unless_it_is_ambiguous() {
    let workspace = create_graded_workspace();
    let build_sheet = |maximum: &str, score: &str| {
        format!("Student;ID;Maze (55)\nPoints Possible;;{maximum}\nOne;11;<|{score}>\n")
    };
    for (maximum, score) in [("1,000.00", "1000.00"), ("1.000,00", "1000,00"), ("1\u{202f}500,00", "1500,00")]
    {
        assert_sheet_filled(&workspace, "", &build_sheet(maximum, score), encode_utf8);
    }
    for maximum in ["1,000", "1.000"] {
        workspace.write_file("sheet.csv", build_sheet(maximum, ""));
        workspace.try_run_grader("gradebook sheet.csv").assert_exit_code(2).assert_output_contains("--max");
    }
}

#[test]
fn edited_scores_are_rejected_but_a_resaved_file_is_not() {
    let workspace = create_graded_workspace();
    workspace.run_grader("report");
    workspace.write_file("sheet.csv", MOODLE_SHEET.replace(['<', '>', '|'], ""));
    let original = workspace.read_file("grader-report/scores.csv");
    let without_last_row = original.trim_end().rsplit_once('\n').unwrap().0.to_owned();
    for edited in [
        original.replace("100.0,100.0,100.0", "100.0,55,100.0"),
        original.replace('\n', ",70\n"),
        without_last_row,
        "notes".into(),
    ] {
        workspace.write_file("grader-report/scores.csv", edited);
        for command in ["gradebook sheet.csv", "export feedback"] {
            workspace
                .try_run_grader(command)
                .assert_exit_code(2)
                .assert_output_contains("scores.csv")
                .assert_output_contains("adjustments.csv");
        }
        assert!(!workspace.resolve_path("sheet-filled.csv").exists());
    }
    let resaved = original.replace(".0,", ",").replace(',', ";").replace('\n', "\r\n");
    workspace.write_file("grader-report/scores.csv", resaved);
    assert_sheet_filled(&workspace, "", MOODLE_SHEET, encode_utf8);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_leaves_the_previous_filled_sheet_intact() {
    let workspace = create_graded_workspace();
    let feedback = "x".repeat(8 << 10);
    let format_sheet = |grade: &str| {
        format!("Identifier,Grade,Maximum Grade,Feedback\nParticipant 11,{grade},20,{feedback}\n")
    };
    workspace.write_file("sheets/sheet.csv", format_sheet(""));
    workspace.run_grader("gradebook sheets/sheet.csv");
    let expected_files = read_files(&workspace.resolve_path("sheets"));
    assert_eq!(workspace.read_file("sheets/sheet-filled.csv"), format_sheet("20.00"));

    // The limit fits the export journal, but not the sheet.
    let mut command = workspace.create_command("gradebook sheets/sheet.csv --max 10");
    crate::processes::limit_file_size(&mut command, 4 << 10);
    CommandOutput::capture(command)
        .assert_exit_code(4)
        .assert_output_contains("failed to write sheets/sheet-filled.csv");
    assert_eq!(read_files(&workspace.resolve_path("sheets")), expected_files);

    workspace.run_grader("gradebook sheets/sheet.csv --max 10");
    assert_eq!(workspace.read_file("sheets/sheet-filled.csv"), format_sheet("10.00"));
}
