//! Recognises errors that come from features which are unstable in the installed `rustc`.

use crate::build::external::diagnosis::CompileError;

const UNSTABLE_FEATURE: &str = "E0658";
const FEATURE_ATTRIBUTE: &str = "E0554";

/// The minor version that stabilised a feature, and the text by which an error names it.
const STABILIZATIONS: &[(u32, &[&str])] = &[
    (86, &["`get_many_mut`", "`vec_pop_if`", "trait upcasting"]),
    (87, &["`extract_if`", "`integer_sign_cast`", "`unsigned_is_multiple_of`"]),
    (88, &["`let` expressions in this position", "`hash_extract_if`", "`slice_as_chunks`", "`cell_update`"]),
    (89, &["`result_flattening`", "using `_` for array lengths"]),
    (90, &["`mixed_integer_ops_unsigned_sub`"]),
    (
        91,
        &[
            "`array_repeat`",
            "`btree_extract_if`",
            "`iter_chain`",
            "`strict_overflow_ops`",
            "`unsigned_signed_diff`",
        ],
    ),
    (93, &["`vec_deque_pop_if`"]),
    (94, &["`array_windows`"]),
    (95, &["`if let` guards"]),
];

/// The Rust that the code needs, if it uses unstable features and has no syntax error, which has no error code.
pub fn find_required_compiler(errors: &[CompileError]) -> Option<String> {
    let is_unstable =
        |error: &&CompileError| [UNSTABLE_FEATURE, FEATURE_ATTRIBUTE].contains(&error.code.as_str());
    let find_minor_version = |error: &CompileError| {
        let mut stabilizations = STABILIZATIONS.iter();
        let stabilization =
            stabilizations.find(|(_, names)| names.iter().any(|name| error.message.contains(name)));
        stabilization.map(|(minor_version, _)| *minor_version)
    };
    errors.iter().find(is_unstable).filter(|_| errors.iter().all(|error| !error.code.is_empty()))?;
    let minor_versions: Option<Vec<_>> = errors.iter().filter(is_unstable).map(find_minor_version).collect();
    Some(match minor_versions.into_iter().flatten().max() {
        Some(minor_version) => format!("Rust 1.{minor_version} or later"),
        None => "nightly Rust, or a later release in which its features are stable".into(),
    })
}
