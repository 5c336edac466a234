"""Rewrites a submitted module so that a failed statement does not stop the statements after it."""

from __future__ import annotations

import ast
import copy
import sys

from .layout import Layout
from .syntax import FUNCTIONS, IMPORTS, has_import_fallback

# The builtin through which rewritten code reaches the `Recovery`. A class does not mangle this form of name.
RECOVERY_NAME = "__grader_recovery__"
WINDOWS_MODULES = ("msvcrt", "winsound")


class GuardedStatement:
    def __init__(self, path: str, tree: ast.Module, node: ast.stmt) -> None:
        self.path = path
        self.tree = tree
        self.node = node


class Transformer:
    def __init__(self, layout: Layout, entry_points: list[str]) -> None:
        self.layout = layout
        self.entry_points = entry_points
        # Rewritten code identifies a statement by its index here.
        self.statements: list[GuardedStatement] = []
        # By path, the lines on which the student's own handler catches an ImportError.
        self.fallback_lines: dict[str, set[int]] = {}

    def transform_module(self, tree: ast.Module, path: str) -> None:
        # A `try` around each `elif` would exceed the compiler's limit of 20 nested blocks.
        elif_nodes: set[ast.stmt] = set()

        def transform_block(block: list[ast.stmt], is_top_level: bool) -> None:
            statements = [part for statement in block for part in self.split_import(statement, path)]
            block[:] = [transform_statement(statement, is_top_level) for statement in statements]

        def transform_statement(node: ast.stmt, is_top_level: bool) -> ast.stmt:
            if has_import_fallback(node) and isinstance(node, ast.Try):
                lines = range(node.lineno, node.handlers[0].lineno)
                self.fallback_lines.setdefault(path, set()).update(lines)
            if isinstance(node, ast.If) and [type(child) for child in node.orelse] == [ast.If]:
                elif_nodes.add(node.orelse[0])
            # A loop, `with` or `try` fails as a whole, since its statements depend on each other.
            is_body_top_level = is_top_level and isinstance(node, (ast.If, ast.ClassDef))
            for owner in [node, *getattr(node, "handlers", []), *getattr(node, "cases", [])]:
                for field in ("body", "orelse", "finalbody"):
                    transform_block(getattr(owner, field, []), is_body_top_level)
            if isinstance(node, ast.Try) and node.handlers:
                node.handlers.insert(0, create_handler(f"{RECOVERY_NAME}.Interrupt", "raise", node))
            if is_top_level and isinstance(node, FUNCTIONS) and node.name in self.entry_points:
                check = f"if {RECOVERY_NAME}.is_starting: raise {RECOVERY_NAME}.Interrupt"
                node.body.insert(int(is_constant(node.body[0])), parse_at(check, node))
            if (
                not (is_top_level or isinstance(node, IMPORTS))
                or not is_guardable(node)
                or node in elif_nodes
            ):
                return node
            self.statements.append(GuardedStatement(path, tree, node))
            recover = f"if not {RECOVERY_NAME}.recover_from({len(self.statements) - 1}): raise"
            handler = create_handler("BaseException" if is_top_level else "ImportError", recover, node)
            return ast.copy_location(ast.Try([node], [handler], [], []), node)

        transform_block(tree.body, True)

    def split_import(self, node: ast.stmt, path: str) -> list[ast.stmt]:
        """Gives each name of an import a statement, so that one absent name does not cost the others."""
        if not isinstance(node, IMPORTS):
            return [node]
        self.layout.resolve_import(node, path)
        if sys.platform != "win32":
            redirect_windows_modules(node)
        parts: list[ast.stmt] = []
        for alias in node.names:
            part = copy.copy(node)
            part.names = [alias]
            parts.append(part)
        return parts


def redirect_windows_modules(node: ast.Import | ast.ImportFrom) -> None:
    """The stubs stay out of `sys.modules` under these names: `subprocess` detects Windows by `msvcrt`."""
    if isinstance(node, ast.Import):
        for alias in node.names:
            if alias.name in WINDOWS_MODULES:
                alias.name, alias.asname = f"pathgrader.windows.{alias.name}", alias.asname or alias.name
    elif node.module in WINDOWS_MODULES:
        node.module = f"pathgrader.windows.{node.module}"


def is_constant(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def is_guardable(node: ast.stmt) -> bool:
    """A docstring, a future import and a lazy import must stay outside `try`."""
    is_future_import = isinstance(node, ast.ImportFrom) and node.module == "__future__"
    return not (is_constant(node) or is_future_import or getattr(node, "is_lazy", False))


def parse_at(source: str, location: ast.stmt) -> ast.stmt:
    """Parses the statement `source`, and gives it the first line of `location`."""
    statement = ast.parse(source).body[0]
    line = location.lineno
    for node in ast.walk(statement):
        vars(node).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return statement


def create_handler(exception_type: str, body: str, location: ast.stmt) -> ast.ExceptHandler:
    statement = parse_at(f"try: pass\nexcept {exception_type}:\n {body}", location)
    assert isinstance(statement, ast.Try)
    return statement.handlers[0]
