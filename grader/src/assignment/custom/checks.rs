//! The checks of every custom assignment.

use crate::assignment::CheckSpec;
use generators::derive::CheckKind;
use std::time::Duration;

/// The check of every case that is read from a file.
pub const GIVEN_CASES_CHECK: &str = "given-cases";
const COMPILATION_CHECK: &str = "compiles";

pub fn list_check_names() -> impl Iterator<Item = &'static str> {
    CheckKind::ALL.map(CheckKind::get_name).into_iter().chain([COMPILATION_CHECK, GIVEN_CASES_CHECK])
}

pub fn list_checks(has_large_cases: bool) -> Vec<CheckSpec> {
    let create_check = |name: &str, title: &str, points, budget_millis| CheckSpec {
        name: name.into(),
        title: title.into(),
        points,
        failure_time_budget: Duration::from_millis(budget_millis),
        ..CheckSpec::default()
    };
    let create_derived_check = |kind: CheckKind| {
        let (title, points) = match kind {
            CheckKind::SmallCases => ("small cases", 10.0),
            CheckKind::RandomCases => ("random cases", 15.0),
            CheckKind::EveryMove => ("every kind of move", 15.0),
            CheckKind::LeastCost => ("least cost", 20.0),
            CheckKind::NoPath => ("no path", 10.0),
            CheckKind::LongPaths => ("long paths", 10.0),
            CheckKind::LargeCases => ("large cases", 10.0),
        };
        let (is_large, case_count) = (kind == CheckKind::LargeCases, kind.get_max_case_count());
        CheckSpec {
            case_count,
            quick_case_count: if is_large { 0 } else { case_count },
            batch_index: is_large.into(),
            ..create_check(kind.get_name(), title, points, if is_large { 4000 } else { 1250 })
        }
    };
    let kinds = CheckKind::ALL.into_iter().filter(|&kind| has_large_cases || kind != CheckKind::LargeCases);
    let mut checks = vec![CheckSpec {
        is_compilation_check: true,
        ..create_check(COMPILATION_CHECK, "compiles", 10.0, 0)
    }];
    checks.extend(kinds.map(create_derived_check));
    checks.push(create_check(GIVEN_CASES_CHECK, "given cases", 90.0, 10_000));
    checks
}
