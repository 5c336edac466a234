//! An invalid custom assignment is reported with its file, line, cause and case, and yields no grade.

use crate::support::*;

const MANIFEST: &str =
    "name = 'lab'\nfunction = 'solve'\nreturns = ['cost']\nsizes = [3, 3]\n[parameters]\ngoal = 'int'\n";
const RULES: &str = "\
def generate_case(random, size):
    return {'goal': size}
def get_start(case):
    return 0
def is_goal(case, state):
    return state == case.goal
def list_moves(case, state):
    return [('step', state + 1, 1)]
";

/// Grades a submission after replacing `old` with `new` in `file_name`, and expects each of `expected_parts`.
#[track_caller]
fn assert_edit_rejected(file_name: &str, old: &str, new: &str, expected_parts: &[&str]) {
    let workspace = TestWorkspace::new();
    for (name, text) in [("assignment.toml", MANIFEST), ("rules.star", RULES)] {
        workspace.write_file(
            &format!("lab/{name}"),
            if name == file_name { text.replace(old, new) } else { text.into() },
        );
    }
    workspace.write_submission("correct", &[("lab.py", "def solve(goal):\n    return goal\n")]);
    let output = workspace.try_run_grader("class/correct --assignment lab -j 1").assert_exit_code(2);
    expected_parts.iter().fold(output, |output, part| output.assert_output_contains(part));
    assert!(!workspace.resolve_path("grader-report/results.json").exists());
}

#[test]
fn an_invalid_manifest_is_reported_with_its_line() {
    for (old, new, expected_parts) in [
        ("sizes", "size", ["line 4", "unknown field `size`"]),
        ("'lab'", "'number-maze'", ["line 1", "built-in"]),
        ("['cost']", "['cost', 'cost']", ["line 3", "each once"]),
        ("[3, 3]", "[4, 3]", ["line 4", "minimum ≤ maximum"]),
        ("'int'", "'integer'", ["line 6", "unknown type \"integer\""]),
        ("'int'", "'int'\nno_path_cost = 0", ["line 7", "move it above [parameters]"]),
        ("'int'", "'int'\ntitle = 'Lab'", ["line 7", "move it above [parameters]"]),
        ("'int'", "'int'\n[files]\njava = ['Solver.java']", ["assignment.toml", "adapter/java"]),
    ] {
        assert_edit_rejected("assignment.toml", old, new, &expected_parts);
    }
}

#[test]
fn python_that_is_not_starlark_gets_a_hint() {
    for (statement, hint) in [
        ("while True: pass", "no `while`"),
        ("import math", "no imports"),
        ("x = 0 <= 1 < 2", "no chained comparisons"),
        ("x = all(x for x in [])", "no generator expressions"),
        ("yield 0", "no generators"),
        ("x = frozenset()", "tuple(sorted(items))"),
        ("x = case['goal']", "`case.name`"),
        ("x = math.log(case.goal)", "`math` has sqrt"),
        ("x = 2 ** 3", "no `**`"),
        ("x = [c for c in str(case)]", "text.elems()"),
    ] {
        assert_edit_rejected(
            "rules.star",
            "return 0",
            &format!("{statement}\n    return 0"),
            &["rules.star:4:", hint],
        );
    }
}

#[test]
fn an_invalid_result_is_reported_with_its_function_and_case() {
    for (old, new, expected_parts) in [
        ("'goal': size", "'goal': 'far'", ["rules.star:1:", "`goal` must have the type int", "size = 3"]),
        ("def is_goal", "def is_end", ["rules.star", "`def is_goal(case, state):`", "missing"]),
        ("return 0", "return [0]", ["rules.star:3:", "must be hashable", "goal = 3"]),
        ("    return 0", "\treturn 0", ["rules.star:4:", "tabs", "4 | return 0"]),
        ("return state ==", "state ==", ["rules.star:5:", "True or False", "state = 0"]),
        ("state + 1, 1", "state + 1, -1", ["rules.star:7:", "at least 0, but is the int -1", "goal = 3"]),
        ("state + 1, 1", "state + 1, float('nan')", ["rules.star:7:", "the float nan", "goal = 3"]),
        ("state + 1, 1", "state + 1, 1 // (2 - state)", ["rules.star:8:", "zero", "state = 2"]),
    ] {
        assert_edit_rejected("rules.star", old, new, &expected_parts);
    }
}

#[test]
fn rules_without_a_solvable_case_are_rejected() {
    let expected_parts = ["rules.star:5: is_goal", "no generated case has a path"];
    assert_edit_rejected("rules.star", "[('step', state + 1, 1)]", "[]", &expected_parts);
}

#[test]
fn a_character_grid_may_be_generated_as_lists_of_characters() {
    let workspace = TestWorkspace::new();
    workspace.write_file("lab/assignment.toml", MANIFEST.replace("'int'", "'int'\ngrid = 'grid<char>'"));
    let write_rules = |grid: &str| {
        workspace.write_file("lab/rules.star", RULES.replace("size}", &format!("size, 'grid': {grid}}}")));
    };
    write_rules("[['.', '#'], ['a', 'b']]");
    workspace.run_grader("generate --assignment lab --count 1 --out cases");
    let text = workspace.read_file("cases/random-0.dat");
    assert!(text.contains(".#") && text.contains("ab"), "{text}");
    write_rules("[['.', '##']]");
    let output = workspace.try_run_grader("generate --assignment lab --count 1 --out invalid");
    output.assert_exit_code(2).assert_output_contains("must have the type grid<char>");
}

#[test]
fn unbounded_rules_stop_at_a_limit() {
    for (old, new, expected_parts) in [
        ("return 0", "for _ in range(2000000000): pass", ["rules.star:", "endless loop"]),
        ("return 0", "return get_start(case)", ["rules.star:4:", "call stack"]),
        ("return 0", "return [case] * 2000000000", ["rules.star:3:", "allocates more than"]),
        (
            "[('step', state + 1, 1)]",
            "[('step', 1000 * state - i, 1) for i in range(1, 1001)]",
            ["rules.star:7:", "1000000 states"],
        ),
    ] {
        assert_edit_rejected("rules.star", old, new, &expected_parts);
    }
}
