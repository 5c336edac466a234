//! `--shard` and `grader merge`.

use crate::support::*;
use std::fs;

const CLASS: [(&str, &str); 5] = [
    ("s1", CORRECT_SAMPLE),
    ("s2", WRONG_SAMPLE),
    ("s3", BLANK_SAMPLE),
    ("s4", UNCOMPILABLE_SAMPLE),
    ("s5", "number-maze/crashes-on-no-path"),
];

#[test]
fn three_merged_shards_equal_an_unsharded_run() {
    let workspace = TestWorkspace::with_class(&CLASS);
    workspace.write_file("class/fay/essay.pdf", "%PDF");
    workspace.run_grader("--all class --out whole");
    for number in 1..=3 {
        workspace.run_grader(&format!("--all class --shard {number}/3 --out part{number}"));
        assert!(workspace.read_results_in(&format!("part{number}")).get_rows().len() < CLASS.len());
        // CI artifacts omit hidden directories.
        fs::remove_dir_all(workspace.resolve_path(&format!("part{number}/.grader"))).unwrap();
    }
    workspace.run_grader("merge part3 part1 part2 --out merged");
    let (whole, merged) = (workspace.read_results_in("whole"), workspace.read_results_in("merged"));
    assert_eq!(merged.summarize_grades(), whole.summarize_grades());
    assert_eq!(merged.json["runs"], whole.json["runs"]);
    assert_eq!(workspace.read_file("merged/scores.csv"), workspace.read_file("whole/scores.csv"));
    for directory in ["cases", ".grader/sources"] {
        let [whole, merged] =
            ["whole", "merged"].map(|root| read_files(&workspace.resolve_path(root).join(directory)));
        assert!(!whole.is_empty() && whole == merged, "{directory}");
    }
}

#[test]
fn missing_duplicate_or_mismatched_shards_are_rejected_but_an_empty_one_is_not() {
    let workspace = TestWorkspace::with_class(&CLASS[..1]);
    workspace.write_files("other/s2", &load_sample(WRONG_SAMPLE));
    for (output_directory, arguments) in [
        ("a", "class --shard 1/2"),
        ("b", "class --shard 2/2"),
        ("seed", "class --shard 2/2 --seed 9"),
        ("thirds", "class --shard 2/3"),
        ("foreign", "other --shard 2/2"),
        ("whole", "class"),
    ] {
        workspace.run_without_java(&format!("--all {arguments} --out {output_directory}"));
    }
    for (parts, cause) in [
        ("a", "missing: 2/2"),
        ("a b a", "twice"),
        ("a seed", "different seeds"),
        ("a thirds", "of 2 and of 3"),
        ("a foreign", "different classes"),
        ("a whole", "not graded with --shard"),
        ("a b --out a", "one of the parts"),
    ] {
        workspace.try_run_grader(&format!("merge {parts}")).assert_exit_code(2).assert_output_contains(cause);
    }
    assert!(!workspace.resolve_path("grader-report").exists());
    workspace.try_run_grader("merge a b").assert_exit_code(3);
    assert_eq!(workspace.read_results().list_ids(), ["s1"]);
}

#[test]
fn merging_again_keeps_resubmissions_adjustments_and_pseudonyms() {
    let workspace = TestWorkspace::with_class(&CLASS[..2]);
    workspace.run_without_java("--all class --shard 1/2 --out a");
    workspace.run_without_java("--all class --shard 2/2 --out b");
    workspace.try_run_grader("merge a b").assert_exit_code(3);
    workspace.run_without_java("--all class/s1 --id s2");
    workspace.write_file("grader-report/adjustments.csv", "student,action,value\ns1,set,5");
    let before = workspace.read_results();
    workspace.try_run_grader("merge a b").assert_exit_code(3).assert_output_contains("s2 has a resubmission");
    let after = workspace.read_results();
    assert_eq!(
        (after.get_row("s2"), &after.json["pseudonym_key"]),
        (before.get_row("s2"), &before.json["pseudonym_key"])
    );
    assert_eq!(after.get_row("s1")["final_score"], 5.0);
}
