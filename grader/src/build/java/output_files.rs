//! Rewrites calls that open a file for writing, so that they go through `OutputFiles` in `drivers/java/support`.

use super::compiler::CompilationUnit;
use crate::support::lexer::{Syntax, find_delimiter};
use crate::support::text::pattern;
use std::cmp::Reverse;

const CLASS: &str = "pathgrader.support.OutputFiles";

pattern!(
    CONSTRUCTOR_CALL,
    r"\bnew\s+(?:java\.io\.)?(?:FileWriter|FileOutputStream|PrintWriter|PrintStream)\s*\("
);
pattern!(
    FILES_CALL,
    r"\b((?:java\.nio\.file\.)?Files)\s*\.\s*(?:write|writeString|newBufferedWriter|newOutputStream|createFile|createDirectory|createDirectories)\s*\("
);
pattern!(CREATE_NEW_FILE_CALL, r"\.createNewFile\b");

fn rewrite_calls(text: &str) -> String {
    let code = Syntax::Java.mask_non_code(text);
    let mut edits = Vec::new();
    for start in CONSTRUCTOR_CALL.find_iter(&code).map(|call| call.end()) {
        if let Some(end) = find_delimiter(&code, start, &[",", ")"]) {
            edits.extend([(start..start, format!("{CLASS}.redirectTarget(")), (end..end, ")".into())]);
        }
    }
    edits.extend(
        FILES_CALL.captures_iter(&code).filter_map(|call| Some((call.get(1)?.range(), CLASS.into()))),
    );
    // Like `createNewFile`, this returns a value and is declared to throw `IOException`.
    let replacement = ".getCanonicalFile().toPath().isAbsolute";
    edits.extend(CREATE_NEW_FILE_CALL.find_iter(&code).map(|call| (call.range(), replacement.into())));
    edits.sort_by_key(|(range, _)| Reverse((range.start, range.end)));
    let mut rewritten = text.to_owned();
    edits.into_iter().for_each(|(range, replacement)| rewritten.replace_range(range, &replacement));
    rewritten
}

/// `units` with their file writes redirected, or `None` if they have none.
pub fn redirect_writes(units: &[CompilationUnit]) -> Option<Vec<CompilationUnit>> {
    let mut rewritten: Vec<_> = units
        .iter()
        .map(|unit| CompilationUnit { text: rewrite_calls(&unit.text), ..unit.clone() })
        .collect();
    if rewritten.iter().zip(units).all(|(after, before)| after.text == before.text) {
        return None;
    }
    rewritten.push(CompilationUnit {
        path: "OutputFiles.java".into(),
        text: include_str!("../../../drivers/java/support/OutputFiles.java").into(),
        is_root: false,
        is_grader_source: true,
        provided_classes: vec![CLASS.into()],
    });
    Some(rewritten)
}
