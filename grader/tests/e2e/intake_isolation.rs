//! No entry decides the layout of a class or affects another submission. Only intake runs: the JDK is hidden.

use crate::support::*;

fn create_submissions(prefixes: &[&str]) -> Files {
    prefixes.iter().flat_map(|prefix| prefix_paths(prefix, load_sample(CORRECT_SAMPLE))).collect()
}

/// Asserts that `files`, as a directory and as a zip, yield exactly the rows `expected_with_work` and
/// `expected_missing`.
#[track_caller]
fn assert_rows(files: &Files, expected_with_work: &[&str], expected_missing: &[&str]) {
    let workspace = TestWorkspace::new();
    workspace.write_files("class", files);
    workspace.write_file("class.zip", create_zip(files));
    for path in ["class", "class.zip"] {
        let results = workspace.run_intake(path);
        let (missing, with_work): (Vec<_>, Vec<_>) =
            results.list_ids().into_iter().partition(|id| results.get_row(id)["status"] == "missing");
        assert_eq!((&with_work[..], &missing[..]), (expected_with_work, expected_missing), "{path}");
    }
}

#[test]
fn an_attachment_name_does_not_change_a_download() {
    let canvas = merge_files([
        create_submissions(&["one_101_9001_", "_102_9002_", "two_103_9003_Two_5_assignsubmission_file_"]),
        create_file_map("pdf_104_9004_Pdf_6_assignsubmission_file_report.pdf", "%PDF"),
        create_file_map("text_105_9005_submission_metadata.yml", ""),
        create_file_map("scores.csv", ""),
    ]);
    assert_rows(&canvas, &["_102", "one_101", "two_103"], &["pdf_104", "text_105"]);
    let moodle = merge_files([
        create_submissions(&["One_1_assignsubmission_file_", "Two_2_assignsubmission_file_x_101_9001_"]),
        create_file_map("Pdf_3_assignsubmission_file_report.pdf", "%PDF"),
        create_file_map("Text_4_assignsubmission_file_notes.txt", ""),
        create_file_map("submission_metadata.yml", ""),
    ]);
    assert_rows(&moodle, &["One_1", "Two_2"], &["Pdf_3", "Text_4"]);
}

#[test]
fn a_submission_that_resembles_a_download_is_one_student() {
    let metadata = "submission_1: {':submitters': [{':sid': plain}, {':sid': other}]}";
    let class = merge_files([
        create_submissions(&["moodle/A_1_assignsubmission_file/", "moodle/B_2_assignsubmission_file/"]),
        create_submissions(&["gradescope/submission_1/", "metadata/", "plain/", "second/"]),
        create_file_map("gradescope/submission_metadata.yml", metadata),
        create_file_map("metadata/submission_metadata.yml", metadata),
    ]);
    assert_rows(&class, &["gradescope", "metadata", "moodle", "plain", "second"], &[]);
    let single_submission = merge_files([
        load_sample(CORRECT_SAMPLE),
        create_file_map("submission_metadata.yml", metadata),
        create_file_map("A_1_assignsubmission_file_report.pdf", "%PDF"),
    ]);
    assert_rows(&single_submission, &["class"], &[]);
}

#[test]
fn a_student_may_have_the_name_of_a_tool_directory() {
    let class = create_submissions(&["grader-report/", "plain/", "target/", "venv/"]);
    assert_rows(&class, &["grader-report", "plain", "target", "venv"], &[]);
    let archives = merge_files([
        create_file_map("target.zip", create_zip(&create_submissions(&["target/"]))),
        create_submissions(&["plain/"]),
    ]);
    assert_rows(&archives, &["plain", "target"], &[]);
    let wrapped = prefix_paths("export/", class);
    assert_rows(&wrapped, &["grader-report", "plain", "target", "venv"], &[]);
}

#[test]
fn tool_output_and_text_files_are_not_students() {
    let mut class = create_submissions(&["one/", "two/", "grader-report/sources/one/"]);
    let text_names = ["scores.csv", "README", "README.md", "notes.txt", "case.dat", "grades_2024_01_a.csv"];
    let tool_names = ["target/CACHEDIR.TAG", "venv/pyvenv.cfg", "grader-report/results.json"];
    let other_names = ["essay.pdf", "empty/venv/pyvenv.cfg"];
    class.extend(
        text_names.iter().chain(&tool_names).chain(&other_names).flat_map(|name| create_file_map(name, "x")),
    );
    assert_rows(&class, &["one", "two"], &["empty", "essay.pdf"]);
}

#[test]
fn a_path_that_exceeds_the_limits_affects_only_its_submission() {
    let workspace = TestWorkspace::new();
    let (deep, long) = ("a/".repeat(30_000), format!("{}/", "a".repeat(60_000)));
    let class = merge_files([
        create_submissions(&["plain/", &format!("deep/{deep}"), &format!("long/{long}"), "mixed/"]),
        create_file_map(&format!("mixed/{deep}x.txt"), ""),
        create_file_map("nested.zip", create_zip(&create_submissions(&[&"a/".repeat(31)]))),
    ]);
    workspace.write_file("class.zip", create_zip(&class));
    workspace.write_files("disk", &create_submissions(&["plain/", &format!("deep/{}", "a/".repeat(40))]));
    for (path, missing_ids) in [("class.zip", &["deep", "long", "nested"][..]), ("disk", &["deep"])] {
        let results = workspace.run_intake(path);
        for id in results.list_ids() {
            assert_eq!(results.get_row(id)["status"] == "missing", missing_ids.contains(&id), "{id}");
        }
        for id in missing_ids {
            assert_json_contains(&results.get_row(id)["doubts"], "at most 32 components and 1024 bytes");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn distinct_byte_names_are_distinct_students() {
    use std::os::unix::ffi::OsStrExt;
    let workspace = TestWorkspace::new();
    let names: [&[u8]; 5] = [
        b"\xc8\xe2\xe0\xed\xee\xe2",
        b"\xcf\xe5\xf2\xf0\xee\xe2",
        b"Jos\xe9",
        "José".as_bytes(),
        "Jose\u{301}".as_bytes(),
    ];
    for name in names {
        let directory = workspace.resolve_path("class").join(std::ffi::OsStr::from_bytes(name));
        std::fs::create_dir_all(&directory).unwrap();
        std::fs::write(directory.join("NumberMaze.java"), load_maze_source(CORRECT_SAMPLE)).unwrap();
    }
    assert_eq!(
        workspace.run_intake("class").list_ids(),
        ["José", "José (2)", "José (3)", "Иванов", "Петров"]
    );
}

#[test]
fn an_oversized_settings_file_is_rejected() {
    let workspace = TestWorkspace::new();
    let oversized = "#".repeat((1 << 20) + 1);
    workspace.write_file("large.toml", &oversized);
    workspace.write_file("samples/one/expect.toml", &oversized);
    workspace
        .try_run_grader("samples --config large.toml")
        .assert_exit_code(2)
        .assert_output_contains("large.toml")
        .assert_output_contains("at most 1 MiB");
    workspace
        .try_run_grader("audit samples")
        .assert_exit_code(2)
        .assert_output_contains("expect.toml")
        .assert_output_contains("at most 1 MiB");
}

#[test]
fn a_single_submission_without_sources_lists_its_files() {
    let workspace = TestWorkspace::new();
    workspace.write_file("submission/notes.txt", "");
    workspace.write_file("submission/work.zip", create_zip(&create_file_map("src/number_maze.pdf", "%PDF")));
    let expected = "found notes.txt, work.zip/src/number_maze.pdf";
    workspace.try_run_grader("submission").assert_exit_code(2).assert_output_contains(expected);
    workspace
        .run_grader("autograde gradescope submission --allow-unconfined")
        .assert_output_contains("Nothing to grade")
        .assert_output_contains(expected);
}

#[cfg(target_os = "linux")]
#[test]
fn an_io_error_is_not_graded() {
    // Root ignores permissions, but no user can open a path longer than PATH_MAX, 4096 bytes.
    let workspace = TestWorkspace::new();
    let mut directory = "class".to_owned();
    while workspace.resolve_path(&directory).as_os_str().len() < 3900 {
        directory += &format!("/{}", "d".repeat(100));
    }
    workspace.write_file(
        &format!("unreadable/{}/NumberMaze.java", "d".repeat(200)),
        load_maze_source(CORRECT_SAMPLE),
    );
    workspace.write_files(&format!("{directory}/plain"), &load_sample(CORRECT_SAMPLE));
    std::fs::rename(
        workspace.resolve_path("unreadable"),
        workspace.resolve_path(&directory).join("unreadable"),
    )
    .unwrap();
    workspace
        .try_run_grader(&format!("autograde gradescope {directory}/unreadable --allow-unconfined"))
        .assert_exit_code(3)
        .assert_output_contains("Not graded")
        .assert_output_contains("os error")
        .assert_output_lacks("othing to grade");
    let results = workspace.run_intake(&directory);
    assert_eq!(results.get_row("unreadable")["status"], "not-graded");
    assert_json_contains(&results.get_row("unreadable")["problem"], "os error");
}
