"""Queries on syntax trees, shared by the checker and the worker."""

from __future__ import annotations

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
IMPORTS = (ast.Import, ast.ImportFrom)
IMPORT_ERROR_TYPES = {"ImportError", "ModuleNotFoundError", "Exception", "BaseException"}
# IPython's cell magics that execute the cell's text as Python.
EXECUTING_MAGICS = ("time", "capture", "prun")


def parse_file(path: str) -> ast.Module:
    """Parses the UTF-8 file `path`, and inlines the cells that a notebook export put in strings."""
    with open(path, encoding="utf-8") as source:
        tree = ast.parse(source.read(), path)
    tree.body = [inlined for statement in tree.body for inlined in inline_cell(statement)]
    return tree


def inline_cell(statement: ast.stmt) -> list[ast.stmt]:
    call = statement.value if isinstance(statement, ast.Expr) else None
    if not isinstance(call, ast.Call) or get_identifier(call.func) != "run_cell_magic":
        return [statement]
    try:
        magic, _options, text = map(ast.literal_eval, call.args)
        cell = ast.parse(text)
    except (SyntaxError, TypeError, ValueError):
        return [statement]
    for node in ast.walk(cell):
        ast.copy_location(node, statement)
    return cell.body if magic in EXECUTING_MAGICS else [statement]


def get_identifier(node: ast.AST) -> str:
    """The name of a variable or of an attribute; empty for any other node."""
    return node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else ""


def collect_identifiers(node: ast.AST) -> set[str]:
    return set(map(get_identifier, ast.walk(node)))


def get_bound_name(node: ast.AST) -> str:
    """The name that `node` itself binds; empty if it binds none."""
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        return node.name
    if isinstance(node, ast.arg):
        return node.arg
    is_store = isinstance(getattr(node, "ctx", None), ast.Store)
    return get_identifier(node) if is_store else ""


def has_import_fallback(node: ast.AST) -> bool:
    """Whether `node` is a `try` statement that continues after an ImportError."""
    for handler in node.handlers if isinstance(node, ast.Try) else []:
        if handler.type is None or collect_identifiers(handler.type) & IMPORT_ERROR_TYPES:
            last_statement = handler.body[-1]
            exits = collect_identifiers(last_statement) & {"exit", "quit"}
            return not exits and not isinstance(last_statement, ast.Raise)
    return False


def is_skipped_on_import(node: ast.If) -> bool:
    """Whether the body of `node` runs only in a script or for a type checker."""
    test = node.test
    if isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq):
        operands = [test.left, *test.comparators]
        return any(isinstance(operand, ast.Constant) and operand.value == "__main__" for operand in operands)
    return get_identifier(test) == "TYPE_CHECKING"
