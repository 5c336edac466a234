//! The score fields of Classroom 50's `result.json`, which takes only whole numbers.

use crate::model::results::Grade;
use serde_json::{Value, json};

/// `None` if `grade` has no score. One test carries all the points, since rounding each check would change the sum.
pub fn render_scores(grade: &Grade) -> Option<Value> {
    let is_full = grade.score? >= grade.max_score;
    let max_score = grade.max_score as u32;
    // Only a full score rounds to the maximum.
    let score = (grade.score?.round() as u32).min(max_score.saturating_sub(u32::from(!is_full)));
    let mut tests = vec![
        json!({"test-name": "Score on the public cases", "passed": is_full, "score": score, "max-score": max_score}),
    ];
    tests.extend(grade.checks.iter().filter(|check| !check.is_advisory()).map(
        |check| json!({"test-name": check.name, "passed": !check.loses_points(), "score": 0, "max-score": 0}),
    ));
    Some(json!({"score": score, "max-score": max_score, "tests": tests}))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::results::Status;

    #[test]
    fn only_a_full_score_rounds_to_the_maximum() {
        let ungraded = Grade::without_checks(Status::NotGraded, None, String::new());
        assert_eq!(render_scores(&ungraded), None);
        for (score, expected) in [(0.0, 0), (62.5, 63), (99.9, 99), (100.0, 100)] {
            let scores = render_scores(&Grade { score: Some(score), ..ungraded.clone() }).unwrap();
            assert_eq!(scores["score"], expected);
        }
    }
}
