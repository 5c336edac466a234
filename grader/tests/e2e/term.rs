//! One term on each platform: a download, late work, an extension, a withdrawn attempt, a regrade, and the sheet.

use crate::support::*;

const SETTINGS: &str = "[deadline]
due = '2027-03-12 23:59'
time_zone = 'America/Toronto'
percent_per_day = 10
";

/// The students, whose numbers are 101 to 104, and the day of March on which each submits at 22:00.
/// Daylight saving starts on the 14th.
const STUDENTS: [(&str, u8); 4] = [("punctual", 12), ("tardy", 14), ("extended", 15), ("resubmits", 12)];

struct TermStudent {
    name: &'static str,
    number: usize,
    day: u8,
}

struct PlatformFixture {
    name: &'static str,
    /// The prefix of a student's file name in the download.
    format_prefix: fn(&TermStudent) -> String,
    /// A student's entry in Gradescope's metadata file.
    format_metadata: Option<fn(&TermStudent) -> String>,
    /// Whether the times must come from a roster.
    needs_roster: bool,
    sheet_header: &'static str,
    /// A row of the sheet, up to its last cell, which is the grade out of 20.
    format_sheet_row: fn(&TermStudent) -> String,
}

const CANVAS: PlatformFixture = PlatformFixture {
    name: "Canvas",
    format_prefix: |TermStudent { name, number, day }| {
        format!("{name}{}_{number}_9{number}_", if *day > 12 { "_LATE" } else { "" })
    },
    format_metadata: None,
    needs_roster: true,
    sheet_header: "Student,ID,SIS Login ID,Maze (55)\nPoints Possible,,,20\n",
    format_sheet_row: |TermStudent { name, number, .. }| format!("{name},{number},{name},"),
};

const PLATFORMS: [PlatformFixture; 6] = [
    CANVAS,
    PlatformFixture {
        name: "Moodle",
        format_prefix: |TermStudent { name, number, .. }| format!("{name}_{number}_assignsubmission_file/"),
        format_metadata: None,
        needs_roster: false,
        sheet_header: "Identifier,Full name,Status,Last modified (submission),Maximum Grade,Grade\n",
        format_sheet_row: |TermStudent { name, number, day }| {
            let (weekday, lateness) = match day {
                12 => ("Friday", ""),
                14 => ("Sunday", " - 1 day 21 hours late"),
                _ => ("Monday", " - 2 days 21 hours late"),
            };
            format!(
                "Participant {number},{name},Submitted for grading{lateness},\"{weekday}, {day} March 2027, 10:00 PM\",20,"
            )
        },
    },
    PlatformFixture {
        name: "Blackboard",
        format_prefix: |TermStudent { name, day, .. }| format!("Maze_{name}_attempt_2027-03-{day}-22-00-00_"),
        format_metadata: None,
        needs_roster: false,
        sheet_header: "Username,Maze [Total Pts: 20 Score] |2\n",
        format_sheet_row: |student| format!("{},", student.name),
    },
    PlatformFixture {
        name: "Brightspace",
        format_prefix: |TermStudent { name, number, day }| {
            format!("{number}-9 - {name} - Mar {day}, 2027 1000 PM - ")
        },
        format_metadata: None,
        needs_roster: false,
        sheet_header: "Username,Last Name,First Name,End-of-Line Indicator,Maze Points Grade <Numeric MaxPoints:20>\n",
        format_sheet_row: |TermStudent { name, number, .. }| format!("#u{number},,{name},#,"),
    },
    PlatformFixture {
        name: "Gradescope",
        format_prefix: |student| format!("submission_{}/", student.number),
        format_metadata: Some(|TermStudent { name, number, day }| {
            let offset = if *day < 14 { "-05:00" } else { "-04:00" };
            format!(
                "submission_{number}:\n  :submitters:\n  - :sid: {name}\n  :created_at: 2027-03-{day} 22:00:00 {offset}\n"
            )
        }),
        needs_roster: false,
        ..CANVAS
    },
    PlatformFixture { name: "git", format_prefix: |student| format!("maze-{}/", student.name), ..CANVAS },
];

fn play_term(platform: &PlatformFixture) {
    println!("platform: {}", platform.name);
    let students: Vec<_> = STUDENTS
        .into_iter()
        .zip(101..)
        .map(|((name, day), number)| TermStudent { name, number, day })
        .collect();
    let join_rows =
        |format_row: fn(&TermStudent) -> String| students.iter().map(format_row).collect::<String>();
    let format_sheet = |grades: [&str; 4]| {
        let format_line = |(student, grade)| format!("{}{grade}\n", (platform.format_sheet_row)(student));
        platform.sheet_header.to_owned() + &students.iter().zip(grades).map(format_line).collect::<String>()
    };
    let workspace = TestWorkspace::new();
    workspace.write_file("grader.toml", format!("{SETTINGS}{MIN_CASES_SETTINGS}"));
    workspace.write_file("sheet.csv", format_sheet([""; 4]));
    let assert_grades = |expected: [&str; 4]| {
        workspace.run_grader("gradebook sheet.csv");
        assert_eq!(workspace.read_file("sheet-filled.csv"), format_sheet(expected), "{}", platform.name);
    };

    let list_files = |student| prefix_paths(&(platform.format_prefix)(student), load_sample(PYTHON_SAMPLE));
    let mut download: Files = students.iter().flat_map(list_files).collect();
    download.extend(
        platform.format_metadata.map(|format| ("submission_metadata.yml".into(), join_rows(format).into())),
    );
    workspace.write_file("download.zip", create_zip(&download));
    if platform.needs_roster {
        let rows = join_rows(|TermStudent { name, day, .. }| format!("{name},{name},2027-03-{day} 22:00\n"));
        workspace.write_file("roster.csv", format!("folder,id,submitted_at\n{rows}"));
    }
    workspace.run_grader(if platform.needs_roster {
        "--all download.zip --roster roster.csv"
    } else {
        "--all download.zip"
    });

    workspace.write_file("grader-report/adjustments.csv", "student,action,value\nextended,extend,2 days\n");
    let source = String::from_utf8(load_sample(PYTHON_SAMPLE).remove(PYTHON_FILE).unwrap()).unwrap();
    workspace.write_file("mailed/number_maze.py", source + "# revised\n");
    workspace.run_grader("--all mailed --id resubmits --submitted-at 2027-03-16T12:00");
    assert_grades(["20.00", "16.00", "18.00", "12.00"]);

    workspace.run_grader("attempts resubmits --withdraw 2");
    workspace.run_grader("--all download.zip --seed 2");
    assert_grades(["20.00", "16.00", "18.00", "20.00"]);
}

#[test]
fn a_term_on_each_platform_ends_with_the_right_sheet() {
    PLATFORMS.iter().for_each(play_term);
}
