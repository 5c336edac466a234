//! Looks for a property of the cases that separates the failures from the passes.

use crate::assignment::SharedCase;

/// With fewer on either side, a property could separate them by chance.
const MIN_CASE_COUNT: usize = 5;
const MIN_PASS_COUNT_FOR_RATIO: usize = 40;
/// A property of every failure is not reported if a greater fraction of the passes has it too.
const MAX_PASS_RATIO: f64 = 0.25;

/// A sentence that is true of exactly these cases, or `None` if no property separates them.
pub fn find_pattern<'a>(
    failed: &[SharedCase],
    passed: impl Iterator<Item = &'a SharedCase>,
) -> Option<String> {
    let smallest = failed.iter().min_by_key(|case| case.get_size())?;
    let kind_name = smallest.get_kind_name();
    let passed: Vec<_> = passed.filter(|case| case.get_kind_name() == kind_name).collect();
    if passed.len() < MIN_CASE_COUNT || failed.len() < 2 {
        return None;
    }
    let shared = smallest
        .list_properties()
        .iter()
        .filter(|name| failed.iter().all(|case| case.list_properties().contains(name)));
    let counted =
        shared.map(|name| (passed.iter().filter(|case| case.list_properties().contains(name)).count(), name));
    let largest_pass = passed.iter().max_by_key(|case| case.get_size())?;
    match counted.min_by_key(|(count, _)| *count) {
        Some((0, name)) => {
            Some(format!("every {kind_name} you failed {name}; that is true of none that you passed"))
        }
        _ if largest_pass.get_size() < smallest.get_size() => Some(format!(
            "every {kind_name} you failed is larger than any that you passed (the largest of those: {})",
            largest_pass.format_dimensions()
        )),
        Some((count, name))
            if failed.len() >= MIN_CASE_COUNT
                && passed.len() >= MIN_PASS_COUNT_FOR_RATIO
                && (count as f64) < MAX_PASS_RATIO * passed.len() as f64 =>
        {
            Some(format!(
                "every {kind_name} you failed {name}; that is true of only {count} of the {} that you passed",
                passed.len()
            ))
        }
        _ => None,
    }
}
