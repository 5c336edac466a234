//! Finds the functions that a Python, C++ or Rust file defines, without compiling it.

use crate::support::lexer::{Syntax, split_tokens};
use crate::support::text::pattern;

pattern!(PYTHON_DEFINITION, r"(?m)^def[ \t]+(\w+)");

/// The names of the top-level functions that have a body in `text`.
pub fn list_defined_functions(text: &str, syntax: Syntax) -> Vec<String> {
    let code = syntax.mask_non_code(text);
    if syntax == Syntax::Python {
        return PYTHON_DEFINITION.captures_iter(&code).map(|captures| captures[1].to_owned()).collect();
    }
    let (mut names, mut depth, mut previous_token) = (Vec::new(), 0, "");
    // The names before a `(` in the current declaration. A macro or an attribute may precede the function's.
    let mut pending_names = Vec::new();
    for (_, token) in split_tokens(&code) {
        match token {
            "(" if depth == 0 => pending_names.push(previous_token.to_owned()),
            ";" => pending_names.clear(),
            "{" => {
                names.append(&mut pending_names);
                depth += 1;
            }
            "}" => depth -= 1,
            _ => {}
        }
        previous_token = token;
    }
    names
}

/// Whether `text` has a branch or a loop, which no blank starter has and every search needs.
pub fn has_control_flow(text: &str, syntax: Syntax) -> bool {
    let code = syntax.mask_non_code(text);
    split_tokens(&code).any(|(_, token)| matches!(token, "if" | "for" | "while" | "loop"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn declarations_calls_and_comments_define_nothing() {
        for (syntax, text) in [
            (Syntax::Cpp, "int a(int);\n// int b() {}\nint f(int x) { if (c(x)) { } }"),
            (Syntax::Rust, "use m::{a};\npub fn f(x: &[u8]) -> (u8, u8) { fn b() {} }"),
            (Syntax::Python, "'''\ndef a():\n'''\nclass C:\n    def b(self): pass\ndef f(x):\n    c()"),
        ] {
            let mut names = list_defined_functions(text, syntax);
            names.retain(|name| name.chars().all(char::is_alphabetic));
            assert_eq!(names, ["f"], "{text}");
        }
    }
}
