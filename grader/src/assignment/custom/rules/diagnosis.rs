//! Formats the errors of `rules.star`, with advice where Starlark differs from Python.

use crate::support::text::{pattern, truncate_chars};

const MAX_SOURCE_LINE_CHARS: usize = 160;
const MAX_CAUSE_CHARS: usize = 500;

pattern!(GENERATOR_EXPRESSION, r"\w\([^\[\]]*\bfor\b");
pattern!(CHAINED_COMPARISON, r"[<>]=?[^<>=,:]*[<>]");

/// A failure of the rules. It is the course's, and never a student's.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct RulesError(pub String);

impl RulesError {
    /// Appends an indented line, which says what was being computed.
    pub fn with_note(self, note: &str) -> Self {
        Self(format!("{}\n  {}", self.0, note.replace('\n', "\n    ")))
    }
}

/// The text of `rules.star`.
pub struct RulesSource {
    /// As errors show it.
    pub path: String,
    pub text: String,
}

impl RulesSource {
    /// An error at the definition of `function_name`.
    pub fn create_error(&self, function_name: &str, cause: &str) -> RulesError {
        let defines_function = |line: &str| {
            let rest = line.strip_prefix("def ").unwrap_or(line).trim_start().strip_prefix(function_name);
            rest.is_some_and(|rest| {
                rest.trim_start().starts_with(['(', '=']) && !line.starts_with([' ', '\t'])
            })
        };
        let line_suffix = self.text.lines().position(defines_function).map(|index| format!(":{}", index + 1));
        RulesError(format!("{}{}: {function_name}: {cause}", self.path, line_suffix.unwrap_or_default()))
    }

    /// An error without a span of its own is reported at the definition of `function_name`.
    pub fn convert_error(&self, function_name: &str, error: &starlark::Error) -> RulesError {
        let cause = truncate_chars(&error.without_diagnostic().to_string(), MAX_CAUSE_CHARS);
        let add_hint = |error: RulesError, token, line| match find_hint(&cause, token, line) {
            Some(hint) => error.with_note(&format!("hint: {hint}")),
            None => error,
        };
        let Some(span) = error.span() else {
            return add_hint(self.create_error(function_name, &cause), "", "");
        };
        let mut line_index = span.resolve_span().begin.line;
        if cause.contains("tabs are not allowed") {
            // The span of a tab in an indentation is on an earlier line.
            line_index +=
                self.text.lines().skip(line_index).position(|line| line.contains('\t')).unwrap_or(0);
        }
        let line = self.text.lines().nth(line_index).unwrap_or_default().trim();
        let error = RulesError(format!("{}:{}: {cause}", self.path, line_index + 1)).with_note(&format!(
            "{} | {}",
            line_index + 1,
            truncate_chars(line, MAX_SOURCE_LINE_CHARS)
        ));
        add_hint(error, span.source_span(), line)
    }
}

fn find_hint(cause: &str, token: &str, line: &str) -> Option<&'static str> {
    let is_parse_error = cause.starts_with("Parse error");
    Some(match token {
        "while" => "Starlark has no `while`; write `for _ in range(limit):` and `break` when done",
        "import" | "from" => {
            "Starlark has no imports; `math` is predefined, and generate_case receives `random`"
        }
        "is" => "Starlark has no `is`; write `== None` or `!= None`",
        "class" => "Starlark has no classes; use a tuple or `struct(name = value)`",
        "try" | "raise" | "assert" => "Starlark has no exceptions; `fail(message)` stops with an error",
        "global" | "nonlocal" => "globals are constant; prepare_case can compute values for each case",
        "yield" => "Starlark has no generators; append to a list and return it",
        "frozenset" => "Starlark has no `frozenset`; in a state, write `tuple(sorted(items))`",
        "del" => "Starlark has no `del`; use `pop`",
        "**" if is_parse_error => "Starlark has no `**`; write `pow(base, exponent)` or `math.sqrt(x)`",
        "for" if is_parse_error && GENERATOR_EXPRESSION.is_match(line) => {
            "Starlark has no generator expressions; write a list comprehension, as in `all([… for …])`"
        }
        "<" | "<=" | ">" | ">=" if is_parse_error && CHAINED_COMPARISON.is_match(line) => {
            "Starlark has no chained comparisons; write `0 <= x and x < n`, or `x in range(n)`"
        }
        "random" if cause.contains("not found") => {
            "only generate_case receives `random`; pass it to helper functions"
        }
        _ if cause.contains("`(iter)`") && cause.contains("`string`") => "iterate over `text.elems()`",
        _ if cause.contains("`[]`") && cause.contains("`struct`") => {
            "read a field with a dot, as in `case.name`"
        }
        _ if cause.contains("`namespace` has no attribute") => {
            "`random` has randint, random, uniform, choice, sample and shuffle; `math` has sqrt, hypot, floor, ceil, inf and pi"
        }
        _ if cause.contains("Immutable") => "`case` and globals are constant; copy a list with `list(items)`",
        _ if cause.contains("ticks") => "a tick is one call or one loop iteration; look for an endless loop",
        _ => return None,
    })
}
