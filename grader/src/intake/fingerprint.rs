//! Hashes a submission's code without its comments, spacing and names, so that copies have equal hashes.

use super::definitions::has_control_flow;
use super::names::parse_file_name;
use crate::assignment::SubmissionSources;
use crate::model::java_outline::JavaOutline;
use crate::model::source::Source;
use crate::support::lexer::{Syntax, split_tokens};
use crate::support::text::compute_hash_hex;
use std::collections::{HashMap, HashSet};

/// The words that are hashed as they are. Every other word is hashed as the index of its first occurrence.
const KEYWORDS: [&str; 16] = [
    "if", "else", "elif", "for", "while", "break", "continue", "return", "and", "or", "not", "true", "false",
    "True", "False", "None",
];
const COMMENT_PREFIXES: [&str; 3] = ["//", "/*", "#"];
const DOCSTRING_PREFIXES: [&str; 2] = ["\"\"\"", "'''"];

fn hash_tokens<'a>(texts: impl IntoIterator<Item = &'a str>, syntax: Syntax) -> String {
    let (mut name_indices, mut tokens) = (HashMap::new(), Vec::new());
    for text in texts {
        let mut code_start = 0;
        for non_code in syntax.find_non_code(text).chain(std::iter::once(text.len()..text.len())) {
            for (_, token) in split_tokens(&text[code_start..non_code.start]) {
                let is_name = token.starts_with(|c: char| c.is_alphabetic() || matches!(c, '_' | '$'));
                let next_index = name_indices.len();
                tokens.push(if is_name && !KEYWORDS.contains(&token) {
                    format!("name {}", name_indices.entry(token).or_insert(next_index))
                } else {
                    token.to_owned()
                });
            }
            code_start = non_code.end;
            let literal = &text[non_code];
            let has_prefix = |prefixes: &[&str]| prefixes.iter().any(|prefix| literal.starts_with(prefix));
            if !(has_prefix(&COMMENT_PREFIXES) || syntax == Syntax::Python && has_prefix(&DOCSTRING_PREFIXES))
            {
                tokens.push(literal.replace('\'', "\""));
            }
        }
    }
    compute_hash_hex(tokens.join("\0").as_bytes())
}

/// The required files, then the helpers that their code names, transitively, in order of first mention.
fn list_used_sources(submission: &SubmissionSources, syntax: Syntax) -> Vec<&Source> {
    let (mut used_sources, mut helpers) = (Vec::new(), HashMap::<&str, Vec<&Source>>::new());
    for source in &submission.sources {
        let (stem, extension) = parse_file_name(&source.name);
        if !source.provides.is_empty() {
            used_sources.push(source);
        } else if submission.language.extensions.contains(&extension) {
            helpers.entry(stem).or_default().push(source);
        }
    }
    let mut index = 0;
    while let Some(&source) = used_sources.get(index) {
        // C++ names a header in a string literal.
        let code =
            if syntax == Syntax::Cpp { source.text.clone() } else { syntax.mask_non_code(&source.text) };
        used_sources.extend(split_tokens(&code).filter_map(|(_, token)| helpers.remove(token)).flatten());
        index += 1;
    }
    used_sources
}

fn is_blank_starter(submission: &SubmissionSources, sources: &[&Source], syntax: Syntax) -> bool {
    let starter_files = submission.get_course_files().starter_files.iter();
    let starter_hashes: HashSet<_> =
        starter_files.map(|file| hash_tokens([file.to_text().as_str()], syntax)).collect();
    let functions = &submission.assignment.get_interface().functions;
    let count_stubs = |source: &&Source| JavaOutline::parse(&source.text).count_stubs(functions);
    let is_blank = |source: &&Source| {
        !has_control_flow(&source.text, syntax)
            || starter_hashes.contains(&hash_tokens([source.text.as_str()], syntax))
    };
    sources.iter().all(is_blank)
        || syntax == Syntax::Java && sources.iter().map(count_stubs).sum::<usize>() * 2 > functions.len()
}

/// `None` for a blank starter, and for a language that the course adds, whose comments are unknown.
pub fn compute_fingerprint(submission: &SubmissionSources) -> Option<String> {
    let syntax = Syntax::from_language_name(&submission.language.name)?;
    let sources = list_used_sources(submission, syntax);
    (!is_blank_starter(submission, &sources, syntax))
        .then(|| hash_tokens(sources.iter().map(|source| source.text.as_str()), syntax))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_spacing_and_names_are_ignored() {
        let compute_hash = |text| hash_tokens([text], Syntax::Python);
        let expected = compute_hash("def f(a, b):\n    while a: a = b + 1; g('#x')");
        assert_eq!(
            compute_hash("def h(x,y): # note\n  \"\"\"Doc.\"\"\"\n  while x: x=y+1; k(\"#x\")"),
            expected
        );
        for text in [
            "def f(a, b):\n    while a: a = a + 1; g('#x')",
            "def f(a, b):\n    while a: a = b + 2; g('#x')",
            "def f(a, b):\n    while a: a = b + 1; g('#y')",
            "def f(a, b):\n    if a: a = b + 1; g('#x')",
        ] {
            assert_ne!(compute_hash(text), expected, "{text}");
        }
    }
}
