//! Gradescope's `results.json`.

use super::reply::{Reply, TestResult};
use serde_json::{Value, json};

/// All output is declared as text: any other format would render what a student's code printed.
pub fn render_reply(reply: &Reply) -> Value {
    let render_test = |(index, test): (usize, &TestResult)| {
        let mut object = json!({
            "name": test.name,
            "number": (index + 1).to_string(),
            "status": if test.passed { "passed" } else { "failed" },
            "output": test.output,
            "output_format": "text",
            "visibility": if test.is_secret { "after_published" } else { "visible" },
        });
        if test.max_score > 0.0 {
            (object["score"], object["max_score"]) = (test.score.into(), test.max_score.into());
        }
        object
    };
    json!({
        "score": reply.compute_score(),
        "output": reply.summary,
        "output_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": reply.tests.iter().enumerate().map(render_test).collect::<Vec<_>>(),
    })
}
