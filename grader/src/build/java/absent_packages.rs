//! Removes annotations and uncalled methods that need a package which is not installed.

use super::compiler::{CompilationUnit, CompileError};
use crate::build::unused_functions::remove_unreachable_functions;
use crate::support::lexer::{Syntax, blank_range, find_delimiter};
use crate::support::text::pattern;
use std::collections::BTreeSet;

pattern!(ABSENT_PACKAGE, r"^package ([a-z][\w.]*) does not exist");
pattern!(ANNOTATION, r"@\s*([\w.]+)(\s*\()?");

/// The packages that `errors` report as absent.
pub fn find_absent_packages<'a>(errors: impl Iterator<Item = &'a CompileError>) -> BTreeSet<&'a str> {
    errors.filter_map(|error| Some(ABSENT_PACKAGE.captures(&error.message)?.get(1)?.as_str())).collect()
}

/// Edits `units` where `errors` name an unresolved symbol, and returns a note for each edit.
pub fn remove_dependent_code(
    units: &mut [CompilationUnit],
    errors: &[CompileError],
    absent_packages: &BTreeSet<&str>,
    entry_points: &[String],
) -> Vec<String> {
    // An absent `java.` package is a misspelling, and Lombok's annotations change what the code does.
    if absent_packages.iter().all(|name| name.starts_with("java."))
        || absent_packages.iter().any(|name| name.starts_with("lombok"))
    {
        return Vec::new();
    }
    let is_unresolved = |error: &&CompileError| {
        !units[error.unit_index].is_grader_source
            && ["cant.resolve", "doesnt.exist"].iter().any(|code| error.code.contains(code))
    };
    let errors: Vec<_> = errors.iter().filter(is_unresolved).collect();
    let mut texts: Vec<_> = units.iter().map(|unit| unit.text.clone()).collect();
    let error_lines: Vec<_> = errors.iter().map(|error| (error.unit_index, error.line)).collect();
    let mut notes = BTreeSet::new();
    for (index, name) in remove_unreachable_functions(&mut texts, Syntax::Java, entry_points, &error_lines) {
        notes
            .insert(format!("{}: left out `{name}`, which the graded code does not call", units[index].path));
    }
    for (index, (unit, text)) in units.iter_mut().zip(&mut texts).enumerate() {
        let unit_errors = errors.iter().filter(|error| error.unit_index == index);
        let offsets: Vec<_> = unit_errors.map(|error| error.get_byte_offset(&unit.text)).collect();
        let code = Syntax::Java.mask_non_code(text);
        for annotation in ANNOTATION.captures_iter(&code) {
            let range = annotation.get_match().range();
            if offsets.iter().any(|offset| range.contains(offset)) {
                let arguments_end = annotation.get(2).and_then(|_| find_delimiter(&code, range.end, &[")"]));
                blank_range(text, range.start..arguments_end.map_or(range.end, |end| end + 1));
                notes.insert(format!("{}: left out the annotation `@{}`", unit.path, &annotation[1]));
            }
        }
        unit.text = std::mem::take(text);
    }
    notes.into_iter().collect()
}
