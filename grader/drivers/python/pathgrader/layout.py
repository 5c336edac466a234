"""Resolves module names to the submitted files, whichever directory the student ran the code from."""

from __future__ import annotations

import ast
import os
import sys
from importlib.machinery import PathFinder

SOURCE_ROOT = os.path.abspath("src")
# The first character of the package name that stands for a directory. No identifier starts with it.
DIRECTORY_PREFIX = "/"


def is_submitted(path: str) -> bool:
    return (path + os.sep).startswith(SOURCE_ROOT + os.sep)


def get_relative_path(path: str) -> str:
    return path[len(SOURCE_ROOT) + 1 :].replace(os.sep, "/")


class Layout:
    def __init__(self, main_file: str) -> None:
        self.main_directory = os.path.dirname(main_file)
        listing = list(os.walk(SOURCE_ROOT))
        self.files = sorted(os.path.join(path, name) for path, _, names in listing for name in names)
        self.directories = sorted((path for path, _, _ in listing), key=self.rank_directory)
        # The first entry of `sys.path` is the driver's directory.
        standard_path = sys.path[1:]
        # A script's siblings shadow the standard library; those of a package's module do not.
        with open(main_file, encoding="utf-8") as source:
            shadowing_count = 0 if any(line.startswith("from .") for line in source) else 1
        self.search_path = (
            self.directories[:shadowing_count] + standard_path + self.directories[shadowing_count:]
        )
        # The directory of each package that an import implies and `search_path` does not provide.
        self.implied_packages: dict[str, str] = {}

    def rank_directory(self, directory: str) -> tuple[int, int, str]:
        """Orders the main file's directory first, then its parents and their descendants, nearest first."""
        return -len(os.path.commonpath([directory, self.main_directory])), directory.count(os.sep), directory

    def find_module_files(self, name: str) -> list[str] | None:
        """The submitted files that `import name` executes; None if its top-level package is absent."""
        package, *submodules = name.split(".")
        if package in sys.builtin_module_names:
            return []
        if package in self.implied_packages:
            while submodules and f"{package}.{submodules[0]}" in self.implied_packages:
                package += "." + submodules.pop(0)
            directories = [self.implied_packages[package]]
            files = [os.path.join(directories[0], "__init__.py")]
        elif spec := PathFinder.find_spec(package, self.search_path):
            directories, files = list(spec.submodule_search_locations or []), [spec.origin or ""]
        else:
            return None
        for submodule in submodules:
            directories = [os.path.join(directory, submodule) for directory in directories]
            files += [path + suffix for path in directories for suffix in (os.sep + "__init__.py", ".py")]
        return [file for file in files if file in self.files]

    def resolve_import(self, node: ast.Import | ast.ImportFrom, importer: str) -> list[str]:
        """Makes `node`, of the file `importer`, absolute. Returns the names of the modules it may import."""
        names = [alias.name for alias in node.names]
        if isinstance(node, ast.ImportFrom):
            if node.level:
                directory = os.path.abspath(os.path.join(importer, *[os.pardir] * node.level))
                directory = directory if is_submitted(directory) else SOURCE_ROOT
                package = DIRECTORY_PREFIX + get_relative_path(directory).replace(".", ":")
                self.implied_packages[package] = directory
                node.module, node.level = f"{package}.{node.module}" if node.module else package, 0
            names = [f"{node.module}.{name}" for name in names]
        for name in names:
            if "." in name and self.find_module_files(name) is None:
                self.infer_packages(name.split("."))
        return names

    def infer_packages(self, parts: list[str]) -> None:
        """Lets `lab.search` name `search.py` where the upload dropped the directory `lab`."""
        for index in range(1, len(parts)):
            for directory in self.directories:
                if os.path.join(directory, parts[index] + ".py") in self.files:
                    for count in range(1, index + 1):
                        self.implied_packages[".".join(parts[:count])] = directory
                    return
