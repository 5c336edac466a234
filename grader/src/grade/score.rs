//! Turns passed cases into points.

use crate::model::results::{CheckResult, round_score};
use crate::model::settings::Credit;

/// Any failure costs at least a fifth of its check, since a rare fault is still a fault.
const MAX_CREDIT_WITH_FAILURE: f64 = 0.8;

fn compute_credit(check: &CheckResult, credit: Credit) -> f64 {
    match credit {
        _ if check.passed == check.cases => 1.0,
        Credit::Proportional => (check.passed as f64 / check.cases as f64).min(MAX_CREDIT_WITH_FAILURE),
        Credit::AllOrNothing => 0.0,
    }
}

/// Sets each check's score, and returns the total and the maximum. `zeroed_checks` pairs name prefixes with reasons.
pub fn award_points(
    checks: &mut [CheckResult],
    points: impl Iterator<Item = f64>,
    credit: Credit,
    zeroed_checks: &[(String, String)],
) -> (f64, f64) {
    let (mut total, mut max) = (0.0, 0.0);
    for (check, points) in checks.iter_mut().zip(points) {
        let mut earned = points * compute_credit(check, credit);
        if let Some((_, reason)) =
            zeroed_checks.iter().find(|(prefix, _)| points > 0.0 && check.name.starts_with(prefix))
        {
            (earned, check.remark) = (0.0, Some(reason.clone()));
        }
        (check.score, check.max_score) = (round_score(earned), round_score(points));
        (total, max) = (total + earned, max + points);
    }
    (round_score(total), round_score(max))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credit_is_proportional_but_any_failure_costs_a_fifth() {
        let score = |passed, credit| {
            award_points(
                &mut [CheckResult { cases: 1000, passed, ..Default::default() }],
                [10.0].into_iter(),
                credit,
                &[],
            )
            .0
        };
        assert_eq!(
            [1000, 999, 200, 0].map(|passed| score(passed, Credit::Proportional)),
            [10.0, 8.0, 2.0, 0.0]
        );
        assert_eq!([1000, 999].map(|passed| score(passed, Credit::AllOrNothing)), [10.0, 0.0]);
    }
}
