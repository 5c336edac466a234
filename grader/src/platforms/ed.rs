//! The JSON that Ed expects from a marking script.

use super::reply::{Reply, TestResult};
use serde_json::{Value, json};

/// Ed has no field for a summary, so it goes before the feedback of the first test, which is never secret.
pub fn render_reply(reply: &Reply) -> Value {
    let render_test = |(index, test): (usize, &TestResult)| {
        let feedback =
            if index == 0 { format!("{}\n\n{}", reply.summary, test.output) } else { test.output.clone() };
        json!({
            "name": test.name,
            "score": test.score,
            "ok": !reply.is_internal_error,
            "passed": test.passed,
            "feedback": feedback.trim_end(),
            "hidden": test.is_secret,
            "private": test.is_secret,
        })
    };
    json!({ "testcases": reply.tests.iter().enumerate().map(render_test).collect::<Vec<_>>() })
}
