//! Prints what the derived suite of a custom assignment covers.

use crate::support::console::{ConsoleBuffer, TextStyle};
use crate::support::table::{Alignment, Table};
use crate::support::text::pluralize;
use generators::derive::DerivedSuite;

pub fn write_coverage(buffer: &mut ConsoleBuffer, suite: &DerivedSuite) {
    let create_table = |heading: &str| {
        let mut table = Table::new([Alignment::Left, Alignment::Right]).with_indent(2);
        table.push_row(TextStyle::Bold, [heading, "cases"]);
        table
    };
    let mut checks = create_table("check");
    for check in &suite.checks {
        checks.push_row(TextStyle::Plain, [check.kind.get_name(), &check.cases.len().to_string()]);
    }
    checks.write_to(buffer);
    for check in &suite.unfilled_checks {
        buffer.push_line(
            TextStyle::Warning,
            format!("  {} is left out: {}", check.kind.get_name(), check.reason),
        );
    }
    buffer.push_blank_line();

    let mut faults = create_table("fault model defeated");
    for row in &suite.fault_coverage {
        let style = if row.case_count == 0 { TextStyle::Warning } else { TextStyle::Plain };
        faults.push_row(style, [&row.model, &row.case_count.to_string()]);
    }
    faults.write_to(buffer);
    let undefeated_count = suite.fault_coverage.iter().filter(|row| row.case_count == 0).count();
    if undefeated_count > 0 {
        let models = pluralize(undefeated_count, "fault model");
        for line in [
            &format!(
                "  No case defeats {models}. Such a search may be correct under these rules. If it is not,"
            ),
            "  make generate_case produce larger cases, more alternative paths, or a wider range of costs.",
        ] {
            buffer.push_line(TextStyle::Warning, line);
        }
    }
    buffer.push_blank_line();
}
