//! The late rule: deadlines, submission times, extensions and waivers.

use crate::support::*;

const DEADLINE_SETTINGS: &str = "[deadline]
due = 2027-03-12T23:59:00
time_zone = 'America/Toronto'
grace_minutes = 15
percent_per_day = 10
max_percent = 50
";

/// Writes a correct Python submission under each of `prefixes` in `class/`.
fn create_workspace(late_settings: &str, prefixes: &[String]) -> TestWorkspace {
    let workspace = TestWorkspace::new();
    write_settings(&workspace, late_settings);
    for prefix in prefixes {
        workspace.write_files("class", &prefix_paths(prefix, load_sample(PYTHON_SAMPLE)));
    }
    workspace
}

fn write_settings(workspace: &TestWorkspace, late_settings: &str) {
    workspace.write_file("grader.toml", format!("{late_settings}\n{MIN_CASES_SETTINGS}"));
}

fn write_adjustments(workspace: &TestWorkspace, rows: &str) {
    workspace.write_file("grader-report/adjustments.csv", format!("student,action,value,reason\n{rows}"));
}

/// The last cell of each line of the filled sheet, after `header_count` lines.
fn read_filled_scores(workspace: &TestWorkspace, header_count: usize) -> Vec<f64> {
    let text = workspace.read_file("sheet-filled.csv");
    text.lines().skip(header_count).map(|line| line.rsplit(',').next().unwrap().parse().unwrap()).collect()
}

fn list_final_scores(workspace: &TestWorkspace) -> Vec<f64> {
    workspace.read_results().get_rows().iter().map(|row| row["final_score"].as_f64().unwrap()).collect()
}

#[test]
fn a_moodle_worksheet_gives_lateness_and_extensions() {
    let rows = [
        ("Submitted for grading", "Friday, 12 March 2027, 11:59 PM"),
        ("Submitted for grading - 10 mins 3 secs late", "Saturday, 13 March 2027, 12:09 AM"),
        ("Submitted for grading - 3 days 2 hours late", "Tuesday, 16 March 2027, 3:10 AM"),
        ("Submitted for grading - 3 days 2 hours late", "-"),
        (
            "Submitted for grading - 2 hours 1 min late - Extension granted until: Monday, 15 March 2027, 5:00 PM",
            "Monday, 15 March 2027, 7:01 PM",
        ),
        ("Submitted for grading - 9 days 1 hour late", "Monday, 22 March 2027, 2:00 AM"),
    ];
    let prefixes: Vec<_> = (1..=rows.len()).map(|id| format!("S{id}_{id}_assignsubmission_file/")).collect();
    let workspace = create_workspace("late_percent = 5", &prefixes);
    let format_row = |((status, time), id)| format!("Participant {id},S{id},\"{status}\",\"{time}\",100,\n");
    let sheet = format!(
        "Identifier,Full name,Status,Last modified (submission),Maximum Grade,Grade\n{}",
        rows.into_iter().zip(1..).map(format_row).collect::<String>()
    );
    workspace.run_grader("--all class");
    workspace.write_file("sheet.csv", sheet.replace("Submitted for grading", "Zur Bewertung abgegeben"));
    workspace
        .try_run_grader("gradebook sheet.csv")
        .assert_exit_code(2)
        .assert_output_contains("submitted_at");

    // The same sources under --id stay late.
    workspace.run_grader("--all class/S3_3_assignsubmission_file --id 3");
    workspace.write_file("sheet.csv", &sheet);
    workspace.run_grader("gradebook sheet.csv");
    assert_eq!(read_filled_scores(&workspace, 1), [100.0, 95.0, 95.0, 95.0, 95.0, 95.0]);

    write_settings(&workspace, &format!("late_percent = 0\n{DEADLINE_SETTINGS}"));
    workspace.run_grader("gradebook sheet.csv").assert_output_lacks("another due date");
    let expected_scores = [100.0, 100.0, 60.0, 60.0, 90.0, 50.0];
    assert_eq!(read_filled_scores(&workspace, 1), expected_scores);
    workspace.run_grader("--all class").assert_output_contains("from the cache");
    assert_eq!(list_final_scores(&workspace), expected_scores);

    write_adjustments(&workspace, "3,add,5,\n3,extend,2 days,illness\n6,waive,,\n");
    workspace.run_grader("report");
    assert_eq!(list_final_scores(&workspace), [100.0, 100.0, 85.0, 60.0, 90.0, 100.0]);

    write_settings(&workspace, &DEADLINE_SETTINGS.replace("03-12", "03-13"));
    workspace.run_grader("gradebook sheet.csv").assert_output_contains("another due date");
}

#[test]
fn the_gradebook_refuses_until_every_lateness_is_known() {
    let workspace = create_workspace(DEADLINE_SETTINGS, &["s1/", "s2/", "s3/"].map(String::from));
    workspace.write_file(
        "sheet.csv",
        "Student,ID,SIS Login ID,Maze (55)\nPoints Possible,,,100\nA,1,s1,\nB,2,s2,\nC,3,s3,\n",
    );
    let assert_refusal = |arguments: &str, expected: &str| {
        workspace.try_run_grader(arguments).assert_exit_code(2).assert_output_contains(expected);
        assert!(!workspace.resolve_path("sheet-filled.csv").exists());
    };
    workspace.run_grader("--all class");
    assert_refusal("gradebook sheet.csv", "s1, s2, s3: no submission time");

    workspace.write_file("roster.csv", "folder,id,Submitted at\ns1,s1,3/4/2027 10:00\n");
    assert_refusal("--all class --roster roster.csv", "line 2");
    workspace.write_file("roster.csv", "folder,id,Submitted at\ns1,s1,2027-03-14 10:00\ns2,s2,\ns3,s3,\n");
    workspace.run_grader("--all class --roster roster.csv");
    workspace.run_grader("--all class");
    workspace.run_grader("--all class/s2 --id s2 --late");
    assert_refusal("gradebook sheet.csv --assume-on-time", "s2: late, with no submission time");

    workspace.run_grader("--all class/s2 --id s2 --submitted-at 2027-03-13T06:00Z");
    assert_refusal("gradebook sheet.csv", "  s3: no submission time");
    workspace.run_grader("gradebook sheet.csv --assume-on-time");
    assert_eq!(read_filled_scores(&workspace, 2), [80.0, 90.0, 100.0]);
}

#[test]
fn an_invalid_deadline_names_its_key() {
    let workspace = TestWorkspace::new();
    for (valid_text, invalid_text, expected) in [
        ("America/Toronto", "Eastern", "IANA name"),
        ("T23:59:00", "", "a date and time"),
        ("time_zone = 'America/Toronto'", "", "time_zone"),
        ("percent_per_day = 10", "percent_per_day = -1", "deadline.percent_per_day"),
    ] {
        write_settings(&workspace, &DEADLINE_SETTINGS.replace(valid_text, invalid_text));
        workspace.try_run_grader("--all").assert_exit_code(2).assert_output_contains(expected);
    }
}
