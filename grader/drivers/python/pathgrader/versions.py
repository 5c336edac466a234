"""Finds uses of standard-library names that only a newer Python has."""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from .layout import Layout
from .syntax import collect_identifiers, get_bound_name, has_import_fallback, is_skipped_on_import

FEATURE_TESTS = {"version_info", "hasattr"}


def read_additions() -> dict[str, int]:
    """The minor version that added each name that the running interpreter lacks."""
    additions = {}
    for line in Path(__file__).with_name("additions.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            version, prefix, *names = line.split()
            minor = int(version.removeprefix("3."))
            if minor > sys.version_info.minor:
                additions.update({name: minor for name in [prefix + name for name in names] or [prefix]})
    return additions


def walk_unguarded(tree: ast.Module) -> Iterator[ast.AST]:
    """Omits annotations, blocks that an import skips, and code that has a fallback for older versions."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        yield node
        omitted = [getattr(node, "annotation", None), getattr(node, "returns", None)]
        if isinstance(node, (ast.If, ast.IfExp)) and collect_identifiers(node.test) & FEATURE_TESTS:
            continue
        if isinstance(node, ast.If) and is_skipped_on_import(node):
            omitted += node.body
        elif isinstance(node, ast.Try):
            if any(
                handler.type and "AttributeError" in collect_identifiers(handler.type)
                for handler in node.handlers
            ):
                omitted += node.body
            elif has_import_fallback(node):
                omitted += [child for child in node.body if isinstance(child, (ast.Import, ast.ImportFrom))]
        nodes += [child for child in ast.iter_child_nodes(node) if child not in omitted]


def find_newer_names(trees: dict[str, ast.Module], layout: Layout) -> Iterator[tuple[int, str, int, str]]:
    """Yields the minor version, the path, the line and the name of each use in `trees`."""
    additions = read_additions()
    all_nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    defined_names = {get_bound_name(node) for node in all_nodes if not isinstance(node, ast.alias)}
    for path, tree in trees.items():
        for line, name in list_standard_names(tree, defined_names, layout):
            if minor := additions.get(name) or additions.get(name.rpartition(".")[0]):
                yield minor, path, line, name


def list_standard_names(
    tree: ast.Module, defined_names: set[str], layout: Layout
) -> Iterator[tuple[int, str]]:
    """Yields the line and each possible name, as `additions.txt` writes it, of the uses in `tree`."""
    nodes = list(walk_unguarded(tree))
    imports = collect_standard_imports(nodes, layout)
    imported_names = {get_bound_name(node) for node in ast.walk(tree) if isinstance(node, ast.alias)}
    assigned_attributes = {get_bound_name(node) for node in ast.walk(tree) if isinstance(node, ast.Attribute)}

    def qualify_name(node: ast.AST) -> list[str]:
        if isinstance(node, ast.Attribute) and node.attr not in assigned_attributes:
            owners = qualify_name(node.value) + ([] if node.attr in defined_names else [""])
            return [f"{owner}.{node.attr}" for owner in owners]
        if not isinstance(node, ast.Name):
            return []
        if node.id in imported_names:
            return imports.get(node.id, [])
        modules = [] if node.id in defined_names else ["builtins.*", *imports.get("*", [])]
        return [module.replace("*", node.id) for module in modules]

    for node in nodes:
        if isinstance(node, ast.Call):
            for name in qualify_name(node.func):
                yield node.lineno, f"{name}()"
                yield from ((node.lineno, f"{name}:{keyword.arg}") for keyword in node.keywords)
                if name == "builtins.isinstance" and node.args and isinstance(node.args[-1], ast.BinOp):
                    yield node.lineno, "types.UnionType"
        elif isinstance(node, ast.expr):
            yield from ((node.lineno, name) for name in qualify_name(node))


def collect_standard_imports(nodes: list[ast.AST], layout: Layout) -> dict[str, list[str]]:
    """The qualified names that the imports among `nodes` bind to each name, except submitted modules."""
    imports: dict[str, list[str]] = {}
    for node in nodes:
        for alias in node.names if isinstance(node, (ast.Import, ast.ImportFrom)) else []:
            if isinstance(node, ast.ImportFrom):
                name = f"{node.module}.{alias.name}"
            else:
                name = alias.name if alias.asname else get_bound_name(alias)
            if not layout.find_module_files(name):
                imports.setdefault(get_bound_name(alias), []).append(name)
    return imports
