"""Names the failed statement that a case depends on. Imported only for a failure or an adapter."""

from __future__ import annotations

import ast
from functools import cache

from . import Mismatch
from .layout import get_relative_path
from .syntax import FUNCTIONS, IMPORTS, get_bound_name, get_identifier
from .transform import GuardedStatement

Failures = dict[GuardedStatement, BaseException]
MAX_ERROR_LENGTH = 120


@cache
def list_functions(tree: ast.Module) -> list[ast.FunctionDef | ast.AsyncFunctionDef]:
    return [node for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]


@cache
def collect_imported_names(tree: ast.Module) -> set[str]:
    return {get_bound_name(node) for node in ast.walk(tree) if isinstance(node, ast.alias)}


@cache
def collect_global_names(function: ast.AST) -> set[str]:
    nodes = list(ast.walk(function))
    declared_names = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    local_names = {get_bound_name(node) for node in nodes if not isinstance(node, ast.Attribute)}
    return {node.id for node in nodes if isinstance(node, ast.Name)} - local_names | declared_names


@cache
def collect_written_names(statement: GuardedStatement) -> set[str]:
    """The names that `statement`, or a function of its module that it calls, may bind or mutate."""
    if isinstance(statement.node, (*FUNCTIONS, ast.ClassDef)):
        return {statement.node.name}
    imported_names = collect_imported_names(statement.tree)
    names: set[str] = set()
    scopes: list[ast.AST] = [statement.node]
    for scope in scopes:
        written_names = set()
        for node in ast.walk(scope):
            written_names.add(get_bound_name(node))
            if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
                written_names.add(get_identifier(node.value))
            elif isinstance(node, ast.Call):
                if isinstance(node.func, ast.Attribute):
                    written_names |= {get_identifier(node.func.value)} - imported_names
                callee = get_identifier(node.func)
                functions = list_functions(statement.tree)
                scopes += [other for other in functions if other.name == callee and other not in scopes]
        names |= written_names if scope is statement.node else written_names & collect_global_names(scope)
    return names - {""}


@cache
def writes_shared_state(statement: GuardedStatement) -> bool:
    """Whether `statement` is no import, and writes a global variable that a function reads."""
    functions = list_functions(statement.tree)
    is_read = any(collect_written_names(statement) & collect_global_names(node) for node in functions)
    return is_read and not isinstance(statement.node, IMPORTS)


def find_cause(error: BaseException, failures: Failures) -> GuardedStatement | None:
    """The earliest failure in the chain that left undefined the name that `error` is about."""
    if not isinstance(error, (NameError, AttributeError, ImportError, Mismatch)):
        return None
    quoted_names = str(error).replace("`", "'").split("'")[1::2]
    # "'Solver' object has no attribute 'moves'", but "cannot import name 'moves' from 'helper'".
    names = set(quoted_names[-1:] if str(error).count("has no attribute") else quoted_names[:1])
    if type(error) is NameError:
        names.add("*")
    candidates = [statement for statement in failures if names & collect_written_names(statement)]
    if not candidates:
        return None
    cause = min(candidates, key=lambda statement: "*" in collect_written_names(statement))
    earlier_failures = dict(list(failures.items())[: list(failures).index(cause)])
    return find_cause(failures[cause], earlier_failures) or cause


def describe_failure(statement: GuardedStatement, error: BaseException) -> str:
    location = f"{get_relative_path(statement.path)}:{statement.node.lineno}"
    if isinstance(error, ModuleNotFoundError):
        return f"the import at {location} failed: `{error.name}` is neither installed nor among your files"
    reason = f"{type(error).__name__}: {error}"
    if isinstance(error, EOFError):
        reason = "standard input is empty"
    elif type(error).__name__ == "Interrupt":
        reason = str(error) or "it calls a graded function before the first case"
    return f"the top-level statement at {location} did not finish: {reason:.{MAX_ERROR_LENGTH}}"


def describe_cause(error: BaseException | None, failures: Failures) -> str:
    """The failure that explains `error`, else the first that may have left a global variable incomplete."""
    cause = find_cause(error, failures) if error else None
    if cause:
        return "because " + describe_failure(cause, failures[cause])
    suspect = next(filter(writes_shared_state, failures), None)
    if suspect is None:
        return ""
    suspect = find_cause(failures[suspect], failures) or suspect
    return "note that " + describe_failure(suspect, failures[suspect])
