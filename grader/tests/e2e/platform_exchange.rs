//! Each platform's download, with its submission times, and the sheet and feedback that go back to it.

use crate::support::*;
use std::fs::File;

const WRONG_SOURCE: &str = "def solve_maze(maze)";

fn load_correct_source() -> Vec<u8> {
    load_sample(PYTHON_SAMPLE).remove(PYTHON_FILE).unwrap()
}

/// Grades `download` as a zip. An entry with empty contents gets a correct solution.
fn grade_download(download: &[(&str, &str)], layout_description: &str) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", MIN_CASES_SETTINGS);
    let create_file = |&(path, text): &(&str, &str)| {
        (path.to_owned(), if text.is_empty() { load_correct_source() } else { text.into() })
    };
    workspace.write_file("download.zip", create_zip(&download.iter().map(create_file).collect()));
    workspace.run_grader("--all download.zip").assert_output_contains(layout_description);
    workspace
}

#[track_caller]
fn assert_rows(workspace: &TestWorkspace, expected: &[&str]) {
    let format_row = |row: &Json| {
        let row: serde_json::Value = serde_json::from_str(&row.to_string()).unwrap();
        let score = row["score"].as_f64().map_or("none".into(), |score| score.to_string());
        let time = row["submitted_at"].as_str().unwrap_or("unknown");
        format!(
            "{} {score} {time}{}",
            row["id"].as_str().unwrap(),
            if row["late"] == true { " late" } else { "" }
        )
    };
    assert_eq!(workspace.read_results().get_rows().iter().map(format_row).collect::<Vec<_>>(), expected);
}

fn list_feedback_paths(workspace: &TestWorkspace) -> Vec<String> {
    let archive = File::open(workspace.resolve_path("grader-report/feedback.zip")).unwrap();
    let archive = zip::ZipArchive::new(archive).unwrap();
    let get_name =
        |index| String::from_utf8(archive.by_index_data(index).unwrap().name_raw().into()).unwrap();
    (0..archive.len()).map(get_name).collect()
}

#[test]
fn a_blackboard_download_has_one_row_per_student_and_fills_its_gradebook() {
    let workspace = grade_download(
        &[
            (
                "Lab_1_re_tried1_attempt_2027-03-01-10-00-00.txt",
                "Name: Two Attempts (re_tried1)\r\nAssignment: Lab_1",
            ),
            ("Lab_1_re_tried1_attempt_2027-03-01-10-00-00_number_maze.py", ""),
            ("Lab_1_re_tried1_attempt_2027-03-02-10-00-00_number_maze.py", WRONG_SOURCE),
            ("Lab_1_report1_attempt_2027-03-01-11-00-00_number_maze.py", ""),
            ("Lab_1_report1_attempt_2027-03-09-11-00-00_A_7_assignsubmission_file_a.pdf", "%PDF"),
            ("Lab_1_text1_attempt_2027-03-01-12-00-00.txt", "Name: Claims Another (report1)\n"),
        ],
        "a Blackboard download: 3 submissions",
    );
    assert_rows(
        &workspace,
        &[
            "re_tried1 0 2027-03-02T10:00:00",
            "report1 100 2027-03-01T11:00:00",
            "text1 none 2027-03-01T12:00:00",
        ],
    );
    assert_eq!(workspace.read_results().get_row("re_tried1")["name"], "Two Attempts");
    let create_sheet = |first: &str, second: &str| {
        encode_utf16(&format!(
            "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 20 Score] |1\tLab_1 [Total Pts: 20 Score] |2\n\
             Attempts\tTwo\tre_tried1\t\t\"{first}\"\nReport\tLate\treport1\t\t{second}\nOnly\tText\ttext1\t\t\n"
        ))
    };
    workspace.write_file("sheet.xls", create_sheet("Needs Grading", ""));
    workspace.run_grader("gradebook sheet.xls --out filled.xls");
    assert_eq!(std::fs::read(workspace.resolve_path("filled.xls")).unwrap(), create_sheet("0.00", "20.00"));

    workspace.write_file("percent.csv", "Username,Lab [Total Pts: 20 Percentage] |2\nreport1,\n");
    workspace
        .try_run_grader("gradebook percent.csv")
        .assert_exit_code(2)
        .assert_output_contains("display to Score");
}

#[test]
fn a_brightspace_download_combines_uploads_and_fills_its_gradebook() {
    let workspace = grade_download(
        &[
            ("index.html", "<html>"),
            ("71-9 - Split Upload - Mar 1, 2027 905 AM - helper.py", ""),
            ("71-9 - Split Upload - Mar 1, 2027 1005 AM - number_maze.py", "from helper import solve_maze"),
            ("72-9 - fixed Second-Try Wins - Mar 1, 2027 1159 AM/number_maze.py", WRONG_SOURCE),
            ("72-9 - fixed Second-Try Wins - Mar 1, 2027 100 PM/number_maze.py", ""),
        ],
        "a Brightspace download: 2 submissions",
    );
    assert_rows(
        &workspace,
        &["Split Upload_71 100 2027-03-01T10:05:00", "fixed Second-Try Wins_72 100 2027-03-01T13:00:00"],
    );
    // The absent student's OrgDefinedId equals another's internal user id.
    let create_sheet = |mark: &str| {
        format!(
            "OrgDefinedId,Username,Last Name,First Name,Lab Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\n\
             #1,#split,Upload,Split,{mark},#\n#2,#fixed,Wins,Second-Try,{mark},#\n#71,#absent,Work,No,,#\n"
        )
    };
    workspace.write_file("sheet.csv", create_sheet(""));
    workspace.run_grader("gradebook sheet.csv --column Lab");
    assert_eq!(workspace.read_file("sheet-filled.csv"), create_sheet("10.00"));
}

#[test]
fn gradescope_supplies_submission_times_and_classroom50_only_late_flags() {
    let metadata = "submission_1:\n  :submitters:\n  - :sid: first\n  - :sid: second\n  \
                    :created_at: 2027-03-01 23:59:01.500000000 -05:00\n";
    let export = [("submission_metadata.yml", metadata), ("submission_1/number_maze.py", "")];
    let workspace = grade_download(&export, "a Gradescope export");
    assert_rows(&workspace, &["first 100 2027-03-02T04:59:01.5Z", "second 100 2027-03-02T04:59:01.5Z"]);
    workspace.run_grader("report").assert_output_lacks("Identical");

    let scores = "username,datetime,submission_tag,late\nPrompt,2027-03-01T10:00:00Z,submit/1,false\n\
                  not-prompt,2027-03-05T10:00:00Z,submit/2,true\nnot-prompt,2027-03-01T09:00:00Z,submit/1,false\n";
    let clones = [
        ("scores.csv", scores),
        ("cs-lab-prompt/number_maze.py", ""),
        ("cs-lab-not-prompt/number_maze.py", ""),
        ("cs-lab-unlisted/number_maze.py", ""),
    ];
    assert_rows(
        &grade_download(&clones, "a class"),
        &["cs-lab-not-prompt 100 unknown late", "cs-lab-prompt 100 unknown", "cs-lab-unlisted 100 unknown"],
    );
}

#[test]
fn a_canvas_group_mark_reaches_every_member_and_feedback_has_canvas_names() {
    let download = [("team_2_4101_900101_number_maze.py", ""), ("alone_4104_900104_number_maze.py", "")];
    let workspace = grade_download(&download, "a Canvas download");
    let groups = "name,canvas_user_id,group_name\nA,4101,Team 2\nB,4102,Team\u{a0}2\nC,4103,Team 2\nD,4104,Other\nE,4105,Other\nF,4106,\n";
    workspace.write_file("groups.csv", groups);
    workspace.write_file(
        "grader-report/adjustments.csv",
        "student,action,value\nteam_2_4101,add,-10\n4103,percent,50\n",
    );
    let create_sheet = |[a, b, c, d]: [&str; 4]| {
        format!(
            "Student,ID,Maze (55)\nPoints Possible,,100\nA,4101,{a}\nB,4102,{b}\nC,4103,{c}\nD,4104,{d}\nE,4105,\nF,4106,\n"
        )
    };
    workspace.write_file("sheet.csv", create_sheet([""; 4]));
    workspace.run_grader("gradebook sheet.csv --groups groups.csv");
    assert_eq!(workspace.read_file("sheet-filled.csv"), create_sheet(["90.00", "90.00", "45.00", "100.00"]));

    workspace.run_grader("export feedback");
    assert_eq!(
        list_feedback_paths(&workspace),
        ["feedback_4104_900104_feedback-number-maze.html", "feedback_4101_900101_feedback-number-maze.html"]
    );
}

#[test]
fn moodle_feedback_for_an_added_student_has_a_participant_number() {
    let workspace =
        grade_download(&[("On Time_7_assignsubmission_file/number_maze.py", "")], "a Moodle download");
    workspace.write_files("mailed", &load_sample(PYTHON_SAMPLE));
    for id in ["8", "mailed@example.edu"] {
        workspace.run_grader(&format!("--all mailed --id {id} --new"));
    }
    workspace.run_grader("export feedback").assert_output_contains("skip the pages of mailed@example.edu");
    assert_eq!(
        list_feedback_paths(&workspace)[0],
        "Participant_8_assignsubmission_file_/feedback-number-maze.html"
    );

    let sheet = "Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 7,On Time,,,10\n\
                 Participant 8,By Number,,,10\nParticipant 9,By Email,mailed@example.edu,,10\n";
    workspace.write_file("sheet.csv", sheet);
    workspace.run_grader("export feedback --sheet sheet.csv").assert_output_lacks("skip");
    let expected = [
        "Participant_8_assignsubmission_file_",
        "On Time_7_assignsubmission_file",
        "Participant_9_assignsubmission_file_",
    ];
    assert_eq!(
        list_feedback_paths(&workspace),
        expected.map(|directory| format!("{directory}/feedback-number-maze.html"))
    );
}
