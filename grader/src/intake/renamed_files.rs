//! Finds the required file of a language with plain functions when it was submitted under another name.

use super::definitions::{has_control_flow, list_defined_functions};
use super::names::{is_same_stem, parse_file_name};
use super::versions::Version;
use crate::assignment::Interface;
use crate::model::language::Language;
use crate::support::lexer::{Syntax, split_tokens};
use std::collections::HashSet;

/// The `versions` that define most of the required functions. Empty if one of `named_versions`, which have the
/// required name, is more than a blank starter.
pub fn find_renamed_versions<'v, 'f>(
    versions: &'v [Version<'f>],
    named_versions: &[&Version],
    interface: &Interface,
    language: &Language,
) -> Vec<&'v Version<'f>> {
    // With an adapter, the functions are the adapter's and not the student's.
    let is_applicable = !language.is_java() && interface.get_course_files(&language.name).adapter.is_none();
    let Some(syntax) = Syntax::from_language_name(&language.name).filter(|_| is_applicable) else {
        return Vec::new();
    };
    let other_stems: HashSet<_> = versions
        .iter()
        .map(|version| version.stem)
        .filter(|stem| !is_same_stem(stem, &interface.file_stem))
        .collect();
    let is_started = |version: &&Version| {
        let text = &version.file.text;
        version.file.node.is_explicit
            || has_control_flow(text, syntax)
            || split_tokens(&syntax.mask_non_code(text)).any(|(_, token)| other_stems.contains(token))
            || !defines_functions(version, interface, syntax)
    };
    if named_versions.iter().any(is_started)
        && !versions.iter().any(|version| is_explicit_other(version, named_versions))
    {
        return Vec::new();
    }
    let is_candidate = |version: &&Version| {
        language.is_main_extension(&parse_file_name(version.file.node.get_name()).1)
            && (named_versions.is_empty() || has_control_flow(&version.file.text, syntax))
            && defines_functions(version, interface, syntax)
    };
    versions.iter().filter(is_candidate).collect()
}

/// Whether `version` was given on the command line, and is none of `named_versions`.
fn is_explicit_other(version: &Version, named_versions: &[&Version]) -> bool {
    version.file.node.is_explicit && !named_versions.iter().any(|named| named.file.node.is_explicit)
}

fn defines_functions(version: &Version, interface: &Interface, syntax: Syntax) -> bool {
    let defined_names = list_defined_functions(&version.file.text, syntax);
    let is_defined =
        |name: &&String| defined_names.iter().any(|defined_name| is_same_stem(defined_name, name));
    interface.plain_functions.iter().filter(is_defined).count() * 2 > interface.plain_functions.len()
}
