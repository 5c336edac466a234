//! Removes functions that the graded code never calls, such as a `main` that needs an absent package.

use crate::support::lexer::{Syntax, blank_range, get_line_range, split_tokens};
use crate::support::text::pattern;
use std::collections::HashSet;
use std::ops::Range;

// Only functions that are called by name match: no instance method, trait method or operator.
pattern!(JAVA_HEADER, r"(?:\bstatic\b|@\w*(?:Test|Before|After)\w*\b)[^=]*\s(\w+)\s*\(");
pattern!(CPP_HEADER, r"^[^=(]*[\s*&>](\w+)\s*\(");
pattern!(RUST_HEADER, r"\bfn\s+(\w+)");
pattern!(DIRECTIVE, r"^#(?:\\\n|[^\n])*");

struct Function<'a> {
    file_index: usize,
    name: &'a str,
    range: Range<usize>,
}

/// The free functions of `code`, or in Java the static and test methods of its top-level classes.
fn find_functions(code: &str, file_index: usize, syntax: Syntax) -> Vec<Function<'_>> {
    let (header_pattern, function_depth) = match syntax {
        Syntax::Java => (&JAVA_HEADER, 1),
        Syntax::Cpp => (&CPP_HEADER, 0),
        Syntax::Rust => (&RUST_HEADER, 0),
        // Its blocks have no braces, and an unused function cannot fail its compilation.
        Syntax::Python => return Vec::new(),
    };
    let (mut functions, mut name) = (Vec::new(), None);
    let (mut depth, mut start, mut directive_end) = (0, None, 0);
    for (offset, token) in split_tokens(code) {
        if syntax == Syntax::Cpp && token == "#" && offset >= directive_end {
            directive_end = offset + DIRECTIVE.find(&code[offset..]).map_or(0, |found| found.len());
        }
        if offset < directive_end {
            continue;
        }
        let header_start = *start.get_or_insert(offset);
        // A C++ prototype counts as a function, since its mention of the name is no call.
        if depth == function_depth && (token == "{" || token == ";" && syntax == Syntax::Cpp) {
            let header = &code[header_start..offset];
            let captures = header_pattern.captures(header).filter(|_| !header.contains("operator"));
            name = captures.map(|captures| captures.extract::<1>().1[0]);
        }
        match token {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if matches!(token, "{" | "}" | ";") && depth <= function_depth {
            let range = header_start..offset + 1;
            functions.extend(name.take().map(|name| Function { file_index, name, range }));
            start = None;
        }
    }
    functions
}

/// Blanks each function in `texts` that contains one of `error_lines` (a file index and a line number) and whose
/// name is reachable neither from `entry_points` nor from code outside functions. Returns file indices and names.
pub fn remove_unreachable_functions(
    texts: &mut [String],
    syntax: Syntax,
    entry_points: &[String],
    error_lines: &[(usize, usize)],
) -> Vec<(usize, String)> {
    let codes: Vec<_> = texts.iter().map(|text| syntax.mask_non_code(text)).collect();
    let (mut unreachable, mut global_codes) = (Vec::new(), codes.clone());
    for (file_index, code) in codes.iter().enumerate() {
        for function in find_functions(code, file_index, syntax) {
            blank_range(&mut global_codes[file_index], function.range.clone());
            unreachable.push(function);
        }
    }
    let mut pending: Vec<&str> = global_codes.iter().map(String::as_str).collect();
    pending.extend(entry_points.iter().map(String::as_str));
    while !pending.is_empty() {
        let names: HashSet<_> = pending.into_iter().flat_map(split_tokens).map(|(_, name)| name).collect();
        // The driver replaces `main`, so a mention of that name is no call.
        let reached =
            unreachable.extract_if(.., |function| function.name != "main" && names.contains(function.name));
        pending = reached.map(|function| &codes[function.file_index][function.range]).collect();
    }
    let error_ranges: Vec<_> =
        error_lines.iter().map(|&(index, line)| (index, get_line_range(&codes[index], line))).collect();
    let mut removed = Vec::new();
    for Function { file_index, name, range } in unreachable {
        let overlaps = |line: &Range<usize>| line.start < range.end && range.start < line.end;
        if error_ranges.iter().any(|(index, line)| *index == file_index && overlaps(line)) {
            blank_range(&mut texts[file_index], range);
            removed.push((file_index, name.to_owned()));
        }
    }
    removed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_unreachable_functions_with_errors_are_removed() {
        let text = "#define OPEN {\nint step() { return 1; }\nint solve() { return step(); }\n\
                    bool operator<(A a, A b) { return 1; }\nvoid draw(int x = {}) { }\nint main() { draw(); }\nvoid log() {}";
        let mut texts = [text.to_owned()];
        let error_lines: Vec<_> = (1..=6).map(|line| (0, line)).collect();
        let removed = remove_unreachable_functions(&mut texts, Syntax::Cpp, &["solve".into()], &error_lines);
        assert_eq!(removed, [(0, "draw".into()), (0, "main".into())]);
        assert!(texts[0].len() == text.len() && !texts[0].contains("draw"));
    }
}
