//! The feedback that each wrong sample receives for its first failing check.

use crate::support::*;

fn format_explanation(row: &Json) -> String {
    let get_text = |value: &Json| value.as_str().unwrap().to_owned();
    let is_unimplemented = |check: &Json| {
        let first_failure = check["failures"].as_array().unwrap().first();
        first_failure.is_some_and(|failure| get_text(&failure["message"]).starts_with("there is no function"))
    };
    let is_failing = |check: &&Json| check["score"] != check["max_score"] && !is_unimplemented(check);
    let Some(check) = row["checks"].as_array().unwrap().iter().find(is_failing) else {
        // Only the location: compiler messages vary between versions.
        let location = row["problem"].as_str().unwrap().split(": ").next().unwrap();
        return format!("{}: {location}", get_text(&row["status"]));
    };
    let mut parts = vec![&check["name"]];
    // A check that the import policy zeroed has no failures.
    if let Some(failure) = check["failures"].as_array().unwrap().first() {
        // The first failing case and the limit that it exceeds depend on the machine's speed.
        if get_text(&failure["verdict"]).ends_with("-limit")
            || get_text(&failure["message"]).contains("StackOverflow")
        {
            return "runs into a limit".into();
        }
        parts.extend(["label", "picture", "location", "message"].map(|key| &failure[key]));
    }
    parts.extend(check.get_optional("remark"));
    parts.into_iter().filter_map(Json::as_str).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

#[test]
#[ignore = "reads the results of `grader audit testdata/submissions --out target/audit`, which ci/check runs first"]
fn every_wrong_sample_is_explained() {
    let results = Results::read_from(&get_testdata_path("../target/audit"));
    for assignment in ["number-maze", "safe-house"] {
        let wrong_rows =
            results.get_rows().iter().filter(|row| row["assignment"] == assignment && row["score"] != 100.0);
        let format_entry =
            |row: &Json| format!("== {}\n{}\n", row["id"].as_str().unwrap(), format_explanation(row));
        let snapshot = wrong_rows.map(format_entry).collect::<Vec<_>>().join("\n");
        // Exception messages depend on the runtime, and a slow machine may pass fewer large cases.
        insta::with_settings!({ filters => vec![(r"(threw [\w.:]+?): .*", "$1"), (r"only \d+ of the \d+", "only a few of those")], prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(format!("explanations-{assignment}"), snapshot);
        });
    }
}
