//! A class of 30 mutated submissions, in each platform's download layout, scores the same as the originals.

use crate::mutations::*;
use crate::support::*;
use std::collections::BTreeSet;

const SUITE_ARGUMENTS: &str = "--check compiles,up-or-left,no-path";
const ORIGINAL_SAMPLES: [&str; 5] =
    [CORRECT_SAMPLE, WRONG_SAMPLE, BLANK_SAMPLE, "number-maze/depth-first", "number-maze/invents-path"];

/// All layouts share one output directory, so identical normalized sources are graded once.
struct DownloadFixture {
    workspace: TestWorkspace,
    expected_grades: Vec<String>,
}

#[test]
fn mutated_submissions_score_the_same_as_their_originals_in_each_layout() {
    let workspace = TestWorkspace::with_class(
        &["0", "1", "2", "3", "4"].into_iter().zip(ORIGINAL_SAMPLES).collect::<Vec<_>>(),
    );
    workspace.run_grader(&format!("class {SUITE_ARGUMENTS}"));
    let original_results = workspace.read_results();
    let scores: BTreeSet<_> =
        original_results.get_rows().iter().map(|row| row["score"].to_string()).collect();
    assert!(scores.len() >= 4, "the suite must distinguish the originals: {scores:?}");
    let fixture = DownloadFixture {
        workspace,
        expected_grades: original_results.get_rows().iter().map(summarize_grade).collect(),
    };
    check_moodle_name_formats(&fixture);
    check_canvas_name_formats(&fixture);
    check_gradescope_numeric_ids(&fixture);
    check_nested_git_clones(&fixture);
}

impl DownloadFixture {
    /// `submit` maps a student's index and files to their id and the files' paths in the platform's layout.
    fn assert_layout_grades(
        &self,
        description: &str,
        is_zipped: bool,
        mut submit: impl FnMut(usize, Files) -> (String, Files),
    ) -> Results {
        let mutations = [&COMMON_MUTATIONS[..], &MAZE_MUTATIONS[..]].concat();
        let (mut ids, mut download) = (Vec::new(), Files::new());
        for index in 0..30 {
            let (id, files) =
                submit(index, mutations[index % mutations.len()](load_sample(ORIGINAL_SAMPLES[index % 5])));
            ids.push(id);
            download.extend(files);
        }
        let (workspace, directory) = (&self.workspace, description.replace(' ', "-"));
        let download =
            if is_zipped { create_file_map("download.zip", create_zip(&download)) } else { download };
        workspace.write_files(&directory, &download);
        std::fs::remove_file(workspace.resolve_path("grader-report/results.json")).unwrap();
        let path = if is_zipped { format!("{directory}/download.zip") } else { directory.clone() };
        workspace
            .run_grader(&format!("{path} {SUITE_ARGUMENTS}"))
            .assert_output_contains(&format!("as {description}: 30 submissions"));
        let results = workspace.read_results();
        for (index, id) in ids.iter().enumerate() {
            assert_eq!(
                summarize_grade(results.get_row(id)),
                self.expected_grades[index % 5],
                "{:#}",
                results.get_row(id)
            );
        }
        assert!(read_files(&workspace.resolve_path(&directory)) == download, "the input files were modified");
        results
    }
}

/// Platforms with flat downloads accept directories only as archives.
fn archive_if_nested(files: Files) -> Files {
    if files.keys().any(|name| name.contains('/')) {
        create_file_map("lab.zip", create_zip(&files))
    } else {
        files
    }
}

fn check_moodle_name_formats(fixture: &DownloadFixture) {
    let results = fixture.assert_layout_grades("a Moodle download", true, |index, files| {
        let id = format!("{}_{}", ["Student Même", "Participant", "Group A_B"][index % 3], 700 + index);
        let text = create_file_map(
            &format!("{id}_assignsubmission_onlinetext/onlinetext.html"),
            "<p>Here it is</p>",
        );
        let files = match index % 4 {
            0 => prefix_paths(&format!("{id}_assignsubmission_file_/"), files),
            1 => prefix_paths(&format!("{id}_assignsubmission_file_"), archive_if_nested(files)),
            _ => merge_files([prefix_paths(&format!("{id}_assignsubmission_file/"), files), text]),
        };
        (id, files)
    });
    assert_json_contains(&results.get_row("Group A_B_708")["notes"], "not plain UTF-8");
    assert_json_contains(&results.get_row("Participant_704")["doubts"], "looks like a backup");
}

fn check_canvas_name_formats(fixture: &DownloadFixture) {
    let results = fixture.assert_layout_grades("a Canvas download", false, |index, files| {
        let (name, user) = (["onestudent", "de_la_twoé", "team_2", "anon"][index % 4], 4100 + index);
        let prefix = match (name, index % 3) {
            ("anon", 0) => format!("LATE_anon_{user}"),
            (_, 0) => format!("{name}_LATE_{user}"),
            _ => format!("{name}_{user}"),
        };
        (
            format!("{name}_{user}"),
            prefix_paths(&format!("{prefix}_{}_", 900_100 + index), archive_if_nested(files)),
        )
    });
    assert_eq!(
        results
            .get_rows()
            .iter()
            .filter(|row| row.get_optional("late").is_some_and(|late| *late == true))
            .count(),
        10
    );
}

fn check_gradescope_numeric_ids(fixture: &DownloadFixture) {
    let mut metadata = String::from("---\n");
    fixture.assert_layout_grades("a Gradescope export", true, |index, files| {
        let (sid, directory) = (format!("0{}", 2600 + index), format!("submission_{}", 5000 + index));
        metadata += &format!(
            "{directory}:\n  :submitters:\n  - :name: Student Same\n    :sid: {sid}\n    :email: s{index}@example.org\n  \
             :created_at: 2024-01-15 10:00:00.000000000 Z\n  :score: 0.0\n"
        );
        let files = merge_files([
            prefix_paths(&format!("{directory}/"), files),
            create_file_map("submission_metadata.yml", metadata.clone()),
        ]);
        (sid, prefix_paths("assignment_77_export/", files))
    });
}

fn check_nested_git_clones(fixture: &DownloadFixture) {
    let results = fixture.assert_layout_grades("a class", false, |index, files| {
        let id = format!("number-maze-login{index}");
        let stale = prefix_paths(".git/stash/", load_sample(UNCOMPILABLE_SAMPLE));
        (
            id.clone(),
            prefix_paths(
                &format!("number-maze-submissions/{id}/"),
                merge_files([files, stale, create_file_map("README.md", "")]),
            ),
        )
    });
    assert_json_contains(&results.get_row("number-maze-login7")["aliases"], "\"login7\"");
}
