//! Recognises syntax and library members that were added after Java 17.

use super::compiler::{CompilationUnit, CompileError};
use crate::model::java_outline::JavaOutline;
use crate::support::lexer::{Syntax, blank_range, find_delimiter, split_tokens};
use crate::support::text::pattern;
use regex::Regex;
use std::sync::LazyLock;

/// The newest release whose additions are known here.
const NEWEST_RELEASE: u32 = 25;

/// A release, then patterns for the simple names of classes and for the members that it added to them.
#[rustfmt::skip]
const ADDED_MEMBERS: &[(u32, &str, &str)] = &[
    (18, "(?:Strict)?Math", "ceilDiv|ceilDivExact|ceilMod|divideExact|floorDivExact|unsignedMultiplyHigh"),
    (18, "Duration", "isPositive"),
    (19, "(?:Strict)?Math|Double|Float|BigDecimal|BigInteger", "TAU|PRECISION|parallelMultiply"),
    (19, "BigDecimal", "TWO"),
    (19, "Integer|Long", "compress|expand"),
    (19, r"\w*Hash(?:Map|Set)", "new(?:Linked|Weak)?Hash(?:Map|Set)"),
    (19, r"Locale|Random|Objects|Thread|\w*Future\w*|ExecutorService", "of|from|toIdentityString|threadId|resultNow|exceptionNow|close"),
    (21, r"\w*List|Stack|Vector|\w*Deque|(?:LinkedHash|Tree|Sorted|Navigable|ConcurrentSkipList)(?:Set|Map)",
        "(?:get|add|put|remove)(?:First|Last)|reversed|(?:first|last|pollFirst|pollLast)Entry|sequenced(?:KeySet|Values|EntrySet)"),
    (21, "(?:Strict)?Math", "clamp"),
    (21, "StringBuilder|StringBuffer", "repeat"),
    (21, "String|Pattern|Character|Collections", r"splitWithDelimiters|isEmoji\w*|(?:unmodifiable|new)Sequenced\w+"),
    (21, "Thread|Executors", "ofVirtual|ofPlatform|startVirtualThread|isVirtual|new(?:Virtual)?ThreadPerTaskExecutor"),
    (24, "Stream", "gather"),
    (25, "(?:Strict)?Math", "powExact|unsignedMultiplyExact|unsignedPowExact"),
    (25, r"\w*Reader", "readAllLines|readAllAsString"),
];

/// A release, and a pattern for the message of any other error that it resolves.
const OTHER_ADDITIONS: &[(u32, &str)] = &[
    (21, r"symbol: +class (?:Sequenced(?:Collection|Set|Map)|MatchException)\b"),
    (21, r"no suitable method found for indexOf\([\w.]+,int,int\)\s+method java\.lang\.String\."),
    (22, r"package java\.lang\.foreign does not exist"),
    (24, r"symbol: +(?:class|variable) Gatherers?\b"),
    (25, r"symbol: +(?:class|variable) (?:IO|ScopedValue)\b"),
];

static LIBRARY_ERRORS: LazyLock<Vec<(u32, Regex)>> = LazyLock::new(|| {
    let members = ADDED_MEMBERS.iter().map(|(release, classes, members)| {
        let location =
            format!(r"location: (?:variable \S+ of type|class|interface) java\.[a-z.]+(?:{classes})\b");
        (*release, format!(r"symbol: +(?:method|variable|static) (?:{members})\b.*\s+{location}"))
    });
    let others = OTHER_ADDITIONS.iter().map(|&(release, pattern)| (release, pattern.to_owned()));
    members
        .chain(others)
        .map(|(release, pattern)| (release, Regex::new(&pattern).expect("a valid pattern")))
        .collect()
});

pattern!(RECORD_PATTERN, r"\binstanceof\s+[\w.]+\s*(?:<[^;(){}]*>\s*)?\(");
pattern!(
    PATTERN_LABEL,
    r"\bcase\s+(?:final\s+)?(?:null\b|(?:\w+\.)*[A-Z]\w*\s*(?:<[^;(){}]*>\s*)?\(|[A-Za-z][\w.]*(?:<[^;(){}]*>)?(?:\[\])*\s+\w+\s*(?:->|:|,|when\b))"
);
pattern!(UNNAMED_VARIABLE, r"(\w+\s+|[>\](,]\s*)_\s*[=:,)]|\b_\s*->");
pattern!(MODULE_IMPORT, r"\bimport\s+module\s+[\w.]+\s*;");
pattern!(MAIN_METHOD, r"\bvoid\s+main\s*\(");
pattern!(CONSTRUCTOR_HEADER, r"(?:[;{}]|\b(?:public|protected|private))\s*[A-Z]\w*\s*\([^;{}]*\)[\w\s,.]*$");
pattern!(
    PARSER_ERROR,
    r"^compiler\.err\.(?:expected|illegal\.(?:start|char)|not\.stmt|premature\.eof|unclosed|\w+\.without\.|orphaned)"
);

pub fn is_parser_error(error: &CompileError) -> bool {
    PARSER_ERROR.is_match(&error.code)
}

/// Whether `javac` itself says that the syntax is of a later Java.
pub fn is_disabled_feature(error: &CompileError) -> bool {
    ["feature.not.supported", "preview.feature.disabled"].iter().any(|code| error.code.contains(code))
}

/// The release in which `error`, which is in `unit`, does not occur.
pub fn find_required_release(error: &CompileError, unit: &CompilationUnit) -> Option<u32> {
    match error.code.trim_start_matches("compiler.err.") {
        "enum.label.must.be.unqualified.enum" => {
            let source_line = unit.text.lines().nth(error.line.saturating_sub(1))?;
            source_line
                .split("case ")
                .skip(1)
                .any(|label| label.split([':', '-']).next().is_some_and(|constant| constant.contains('.')))
                .then_some(21)
        }
        "instanceof.pattern.no.subtype" => Some(21),
        "call.must.be.first.stmt.in.ctor" => is_in_constructor(error, unit).then_some(25),
        _ if is_disabled_feature(error) => {
            let is_pattern = error.message.contains("pattern") || error.message.contains("null in switch");
            let is_in_21 = is_pattern && !error.message.contains("primitive");
            Some(if is_in_21 { 21 } else { NEWEST_RELEASE })
        }
        _ => LIBRARY_ERRORS
            .iter()
            .find(|(_, pattern)| pattern.is_match(&error.message))
            .map(|(release, _)| *release),
    }
}

/// Whether the innermost block around `error` is the body of a constructor.
fn is_in_constructor(error: &CompileError, unit: &CompilationUnit) -> bool {
    let code = Syntax::Java.mask_non_code(&unit.text);
    let mut block_starts = Vec::new();
    for (offset, token) in split_tokens(&code[..error.get_byte_offset(&unit.text)]) {
        match token {
            "{" => block_starts.push(offset),
            "}" => _ = block_starts.pop(),
            _ => {}
        }
    }
    block_starts.last().is_some_and(|&start| CONSTRUCTOR_HEADER.is_match(&code[..start]))
}

/// Whether `text` is a compact source file: one whose `main` method is outside any class.
pub fn is_compact_source(text: &str) -> bool {
    let code = Syntax::Java.mask_non_code(text);
    let get_depth =
        |end: usize| code[..end].matches('{').count().checked_sub(code[..end].matches('}').count());
    get_depth(code.len()) == Some(0)
        && MAIN_METHOD.find_iter(&code).any(|main| get_depth(main.start()) == Some(0))
}

/// Replaces syntax that Java `release` cannot parse with syntax that it can, whatever the meaning, so that the
/// parser errors that remain are real. Returns the release that the replaced syntax needs.
pub fn downgrade_syntax(unit: &mut CompilationUnit, release: u32) -> Option<u32> {
    let code = Syntax::Java.mask_non_code(&unit.text);
    // Each is a release, a range to blank, and a replacement that fits in the range.
    let mut edits = Vec::new();
    for matched in UNNAMED_VARIABLE.find_iter(&code) {
        edits.extend(
            matched
                .as_str()
                .rfind('_')
                .map(|index| (22, matched.start() + index..matched.start() + index + 1, "$")),
        );
    }
    for matched in RECORD_PATTERN.find_iter(&code) {
        edits.extend(
            find_delimiter(&code, matched.end(), &[")"]).map(|end| (21, matched.end() - 1..end + 1, "")),
        );
    }
    for start in PATTERN_LABEL.find_iter(&code).map(|matched| matched.start()) {
        let arrow =
            find_delimiter(&code, start, &["->", ";", "{"]).filter(|&end| code[end..].starts_with("->"));
        edits.extend(
            arrow.or_else(|| find_delimiter(&code, start, &[":"])).map(|end| (21, start..end, "case 0")),
        );
    }
    edits.extend(MODULE_IMPORT.find_iter(&code).map(|matched| (25, matched.range(), "")));
    edits.retain(|(required_release, ..)| *required_release > release);
    for (_, range, replacement) in &edits {
        blank_range(&mut unit.text, range.clone());
        unit.text.replace_range(range.start..range.start + replacement.len(), replacement);
    }
    let outline = JavaOutline::parse(&unit.text);
    // The implicit class is named for the file, so the file cannot also declare that class.
    let declares_own_class = outline.types.iter().any(|name| unit.get_file_name() == format!("{name}.java"));
    if release < 25 && is_compact_source(&unit.text) && !declares_own_class {
        unit.text.insert_str(outline.imports.last().map_or(0, |import| import.end), "class $ {");
        unit.text.push_str("\n}");
        return Some(25);
    }
    edits.iter().map(|(required_release, ..)| *required_release).max()
}
