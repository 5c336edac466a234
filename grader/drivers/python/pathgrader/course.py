"""Checks the course's own modules, and that the submission defines what they use.

A finding is a path, a line and a message. One in a course's file is never the student's error.
"""

from __future__ import annotations

import ast
import builtins
import os
import runpy
import symtable
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from .layout import Layout

Finding = tuple[str, int, str]
MODULE_ATTRIBUTES = {"__file__", "__builtins__", "__annotations__", "__path__", "__cached__"}


def iter_symbols(table: symtable.SymbolTable) -> Iterator[tuple[symtable.Symbol, bool]]:
    """Each symbol of `table` and of its nested scopes, and whether it is global."""
    for symbol in table.get_symbols():
        yield symbol, table.get_type() == "module" or symbol.is_global()
    for child in table.get_children():
        yield from iter_symbols(child)


def list_global_names(path: str, tree: ast.Module) -> tuple[set[str], set[str]] | None:
    """The global names that the module binds, and those that it reads; None if any name may be bound."""
    if any(isinstance(node, ast.alias) and node.name == "*" for node in ast.walk(tree)):
        return None
    table = symtable.symtable(Path(path).read_text(encoding="utf-8"), path, "exec")
    symbols = [symbol for symbol, is_global in iter_symbols(table) if is_global]
    bound = {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}
    return bound | MODULE_ATTRIBUTES, {symbol.get_name() for symbol in symbols if symbol.is_referenced()}


def find_undefined_names(adapter_path: str, tree: ast.Module) -> Iterator[Finding]:
    bound, referenced = list_global_names(adapter_path, tree) or (set(), set())
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in referenced and node.id not in bound:
            if not hasattr(builtins, node.id):
                yield adapter_path, node.lineno, f"NameError: name {node.id!r} is not defined"


def list_used_members(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """The module and the name of each `from module import name` and `module.name` that `tree` only reads."""
    nodes = list(ast.walk(tree))
    imports = [node for node in nodes if isinstance(node, ast.Import)]
    modules = {alias.asname or alias.name: alias.name for node in imports for alias in node.names}
    read_members: list[tuple[str, str]] = []
    assigned_members: list[tuple[str, str]] = []
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module:
            read_members += [(node.module, alias.name) for alias in node.names if alias.name != "*"]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            if node.value.id in modules and not node.attr.startswith("__"):
                members = read_members if isinstance(node.ctx, ast.Load) else assigned_members
                members.append((modules[node.value.id], node.attr))
    return (member for member in read_members if member not in assigned_members)


def find_missing_members(
    adapter_path: str, trees: dict[str, ast.Module], layout: Layout
) -> Iterator[Finding]:
    for module, name in list_used_members(trees[adapter_path]):
        for path in (layout.find_module_files(module) or [])[-1:]:
            if path in trees and not path.endswith("__init__.py"):
                names = list_global_names(path, trees[path])
                if names and name not in names[0]:
                    yield path, 1, f"this file does not define `{name}`, which the course's adapter uses"


def find_import_failures(path: str, layout: Layout) -> Iterator[Finding]:
    """Runs the course's module `path`, which must import none of the student's code."""
    os.chdir(layout.main_directory)
    sys.path[:] = layout.search_path
    try:
        runpy.run_path(path, run_name=Path(path).stem)
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path
        ]
        yield path, (lines or [1])[-1] or 1, f"{type(error).__name__}: {error}"
