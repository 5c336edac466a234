//! What a Java file declares, read without compiling it.

use crate::support::lexer::{Syntax, split_tokens};
use std::ops::Range;

pub const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

/// `List`, from `java.util.List`.
pub fn get_simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}

pub struct JavaOutline {
    /// The text with comments and literals blanked out, byte for byte.
    code: String,
    pub package: Option<String>,
    /// The simple names of its top-level types.
    pub types: Vec<String>,
    /// Where each import statement lies.
    pub imports: Vec<Range<usize>>,
}

impl JavaOutline {
    pub fn parse(text: &str) -> Self {
        let code = Syntax::Java.mask_non_code(text);
        let (mut package, mut types, mut imports) = (None, Vec::new(), Vec::new());
        let mut depth = 0;
        let mut words = split_tokens(&code);
        while let Some((start, word)) = words.next() {
            match word {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ if depth != 0 => {}
                "package" => {
                    package =
                        Some(words.by_ref().map(|(_, word)| word).take_while(|&word| word != ";").collect())
                }
                "import" => {
                    imports.extend(words.find(|&(_, word)| word == ";").map(|(end, _)| start..end + 1))
                }
                _ if TYPE_KEYWORDS.contains(&word) => {
                    types.extend(words.next().map(|(_, name)| name.to_owned()))
                }
                _ => {}
            }
        }
        drop(words);
        Self { code, package, types, imports }
    }

    pub fn qualify_name(&self, simple_name: &str) -> String {
        self.package.as_ref().map_or(simple_name.to_owned(), |package| format!("{package}.{simple_name}"))
    }

    /// The words of its code, outside comments and literals.
    pub fn iter_tokens(&self) -> impl Iterator<Item = &str> {
        split_tokens(&self.code).map(|(_, word)| word)
    }

    /// The imports of single names that occur nowhere else in the code.
    pub fn find_unused_imports(&self) -> Vec<Range<usize>> {
        let body = &self.code[self.imports.last().map_or(0, |import| import.end)..];
        let words: std::collections::HashSet<&str> = split_tokens(body).map(|(_, word)| word).collect();
        let is_unused = |import: &&Range<usize>| {
            let last_word = split_tokens(&self.code[import.start..import.end - 1]).last();
            last_word.is_some_and(|(_, name)| name != "*" && !words.contains(name))
        };
        self.imports.iter().filter(is_unused).cloned().collect()
    }

    /// How many of these methods are as a starter leaves them: next to empty, and calling nothing.
    pub fn count_stubs(&self, functions: &[String]) -> usize {
        const LONGEST_STUB: usize = 12;
        let words: Vec<&str> = self.iter_tokens().collect();
        let is_stub = |index: &usize| {
            let mut rest = words[index + 1..].iter().copied().skip_while(|&word| word != ")").skip(1);
            if !(functions.iter().any(|name| name == words[*index])
                && words[index + 1] == "("
                && rest.next() == Some("{"))
            {
                return false;
            }
            let body: Vec<&str> = rest.take_while(|&word| word != "}").take(LONGEST_STUB + 1).collect();
            match body[..] {
                ["throw", ..] | ["return", "null" | "false" | "true" | "0" | "-", ..] => true,
                // A getter, or a constructor that sets fields, is short and yet done.
                ["return", _, ";"] | [_, "=" | ".", ..] => false,
                _ => body.len() <= LONGEST_STUB && !body.contains(&"("),
            }
        };
        (0..words.len().saturating_sub(1)).filter(is_stub).count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_nested_types_declare_nothing() {
        let text = "/* package é; */ package a.b; import x.Used; import x.Idle; import y.*;\n\
                    // class No\n class A extends Used { String s = \"}\"; char c = '}'; class Inner {} } enum B {}";
        let outline = JavaOutline::parse(text);
        assert_eq!(
            (outline.qualify_name("A").as_str(), &outline.types[..]),
            ("a.b.A", &["A".into(), "B".into()][..])
        );
        assert_eq!(
            outline.find_unused_imports().into_iter().map(|range| &text[range]).collect::<Vec<_>>(),
            ["import x.Idle;"]
        );
    }

    #[test]
    fn a_stub_is_told_from_a_short_solution() {
        let stubs = |body: &str| {
            JavaOutline::parse(&format!("class A {{ String f(int[][] m) {{ {body} }} }}"))
                .count_stubs(&["f".into()])
        };
        assert_eq!(stubs("String path = \"\"; /* TODO */ return path;"), 1);
        assert_eq!(stubs("throw new UnsupportedOperationException();"), 1);
        assert_eq!(stubs("return new Solver(m).run();"), 0);
        assert_eq!(["return null;", "", "return edges;", "this.m = m;"].map(stubs), [1, 1, 0, 0]);
    }
}
