//! Parses sources with the grammar of the latest Python, which the installed interpreter may not know.

use crate::support::text::pattern;
use anyhow::{Context, Result, anyhow};
use ruff_python_ast::statement_visitor::{StatementVisitor, walk_stmt};
use ruff_python_ast::token::TokenKind;
use ruff_python_ast::{PythonVersion, Stmt};
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};
use ruff_text_size::{Ranged, TextSize};
use serde::Serialize;

/// A longer source is parsed by the installed interpreter alone.
const MAX_SOURCE_BYTES: usize = 128 << 10;
/// The parser has no recursion limit, and each byte of a source can add a nesting level.
const STACK_BYTES_PER_SOURCE_BYTE: usize = 8 << 10;
const BASE_STACK_BYTES: usize = 1 << 20;

pattern!(MAGIC_COMMAND, r"^(?:%%?[A-Za-z]|! ?[A-Za-z.{])");

/// What `check.py` reports for a source that the installed interpreter rejects.
#[derive(Serialize)]
pub struct Diagnostic {
    line: usize,
    message: String,
    /// The minor version that accepts the source. `None` for a syntax error in every version.
    required_version: Option<u8>,
}

#[derive(Default, Serialize)]
pub struct Analysis {
    /// The source with `pass` for each IPython command, if it has any.
    #[serde(skip)]
    pub repaired_source: Option<String>,
    magic_lines: Vec<usize>,
    /// `None` unless the source uses syntax that the installed version lacks.
    diagnostic: Option<Diagnostic>,
}

pub fn analyse_source(source: &str, installed_version: PythonVersion) -> Result<Analysis> {
    if source.len() > MAX_SOURCE_BYTES {
        return Ok(Analysis::default());
    }
    let analyse = || {
        let (repaired_source, magic_lines) = remove_magic_commands(source);
        let diagnostic = diagnose_newer_syntax(&repaired_source, installed_version);
        let repaired_source = (!magic_lines.is_empty()).then_some(repaired_source);
        Analysis { repaired_source, magic_lines, diagnostic }
    };
    let stack_bytes = BASE_STACK_BYTES + source.len() * STACK_BYTES_PER_SOURCE_BYTE;
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(stack_bytes).spawn_scoped(scope, analyse);
        let parser = parser.context("cannot start the thread of the Python parser")?;
        parser.join().map_err(|_| anyhow!("the Python parser panicked"))
    })
}

fn get_line_number(source: &str, offset: TextSize) -> usize {
    source.bytes().take(offset.into()).filter(|&byte| byte == b'\n').count() + 1
}

/// Replaces `%magic` and `!shell` statements with `pass`, and returns their lines. Line numbers are preserved.
fn remove_magic_commands(source: &str) -> (String, Vec<usize>) {
    let parsed = parse_unchecked(source, ParseOptions::from(Mode::Ipython));
    let (mut repaired_source, mut magic_lines, mut copied_bytes) = (String::new(), Vec::new(), 0);
    for token in parsed.tokens().iter().filter(|token| token.kind() == TokenKind::IpyEscapeCommand) {
        let (prefix, command) = (&source[copied_bytes..token.start().into()], &source[token.range()]);
        // IPython also accepts `found = !visited`, which in a submission is a mistaken `not`.
        let is_statement = prefix.rsplit('\n').next().is_some_and(|indent| indent.trim().is_empty());
        if is_statement && MAGIC_COMMAND.is_match(command) {
            repaired_source.extend([prefix, "pass"].into_iter().chain(command.matches('\n')));
            magic_lines.push(get_line_number(source, token.start()));
            copied_bytes = token.end().into();
        }
    }
    (repaired_source + &source[copied_bytes..], magic_lines)
}

fn diagnose_newer_syntax(source: &str, installed_version: PythonVersion) -> Option<Diagnostic> {
    let parse =
        |version| parse_unchecked(source, ParseOptions::from(Mode::Module).with_target_version(version));
    let parsed = parse(installed_version);
    let mut unsupported_error = parsed.unsupported_syntax_errors().first()?.clone();
    let create_diagnostic = |offset, message, required_version| {
        Some(Diagnostic { line: get_line_number(source, offset), message, required_version })
    };

    let mut control_flow = ControlFlowChecker::default();
    control_flow.visit_body(&parsed.syntax().as_module()?.body);
    let parse_error = parsed.errors().first().map(|error| (error.range().start(), error.error.to_string()));
    if let Some((offset, message)) = parse_error.or(control_flow.first_error) {
        return create_diagnostic(offset, format!("SyntaxError: {message}"), None);
    }
    for version in PythonVersion::iter().filter(|&version| version > installed_version) {
        let Some(error) = parse(version).unsupported_syntax_errors().first().cloned() else {
            unsupported_error.target_version = installed_version;
            let message = unsupported_error.to_string();
            return create_diagnostic(unsupported_error.start(), message, Some(version.minor));
        };
        unsupported_error = error;
    }
    None
}

/// Finds a misplaced `return`, `break` or `continue`, which the grammar accepts and the compiler does not.
#[derive(Default)]
struct ControlFlowChecker {
    is_in_function: bool,
    is_in_loop: bool,
    first_error: Option<(TextSize, String)>,
}

impl ControlFlowChecker {
    fn record_error(&mut self, statement: &Stmt, message: &str) {
        self.first_error.get_or_insert_with(|| (statement.start(), message.into()));
    }
}

impl StatementVisitor<'_> for ControlFlowChecker {
    fn visit_stmt(&mut self, statement: &Stmt) {
        let outer_scope = (self.is_in_function, self.is_in_loop);
        match statement {
            Stmt::FunctionDef(_) => (self.is_in_function, self.is_in_loop) = (true, false),
            Stmt::ClassDef(_) => (self.is_in_function, self.is_in_loop) = (false, false),
            Stmt::For(_) | Stmt::While(_) => self.is_in_loop = true,
            Stmt::Return(_) if !self.is_in_function => {
                self.record_error(statement, "'return' outside function")
            }
            Stmt::Break(_) if !self.is_in_loop => self.record_error(statement, "'break' outside loop"),
            Stmt::Continue(_) if !self.is_in_loop => self.record_error(statement, "'continue' outside loop"),
            _ => {}
        }
        walk_stmt(self, statement);
        (self.is_in_function, self.is_in_loop) = outer_scope;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn diagnose(source: &str) -> Option<(usize, Option<u8>)> {
        let diagnostic = analyse_source(source, PythonVersion::PY39).unwrap().diagnostic?;
        Some((diagnostic.line, diagnostic.required_version))
    }

    #[test]
    fn reports_the_minimum_version_of_newer_syntax() {
        for (source, line, version) in [
            ("match x:\n    case 1: pass", 1, 10),
            ("try: pass\nexcept* OSError: pass", 2, 11),
            ("f\"{\"\".join(x)}\"", 1, 12),
            ("def first[T](items: list[T]): pass", 1, 12),
            ("%time 1\ntype Cell = int", 2, 12),
            ("type Cell = int\nclass Heap[T = int]: pass", 2, 13),
            ("t'{x}'", 1, 14),
            ("try: pass\nexcept OSError, KeyError: pass", 2, 14),
            ("[*row for row in maze]", 1, 15),
        ] {
            assert_eq!(diagnose(source), Some((line, Some(version))), "{source}");
        }
        assert_eq!(diagnose("match = type = 1"), None);
    }

    #[test]
    fn reports_a_syntax_error_beside_newer_syntax() {
        for error in ["x = (]", "if x\n    pass", "return 1", "def f(): break", "found = !visited", "% 2"] {
            assert_eq!(diagnose(&format!("type Cell = int\n{error}\n")), Some((2, None)), "{error}");
        }
    }

    #[test]
    fn removes_magic_commands_outside_strings_and_expressions() {
        let unchanged = "'''\n%time\n'''\nx = (1\n%n)\n";
        let source = format!("!pip install \\\n numpy\nif x:\n    %time f()\n{unchanged}");
        let expected = format!("pass\n\nif x:\n    pass\n{unchanged}");
        assert_eq!(remove_magic_commands(&source), (expected, vec![1, 4]));
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        for token in ["(", "[", "{", "-"] {
            assert_eq!(diagnose(&format!("type Cell = int\n{}", token.repeat(5000))), Some((2, None)));
        }
    }
}
