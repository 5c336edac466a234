"""Imports submitted modules, rewritten by `Transformer`."""

from __future__ import annotations
import __future__

import builtins
import importlib.util
import os
import sys
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from types import ModuleType

from .layout import Layout, is_submitted
from .recovery import Recovery
from .syntax import parse_file
from .transform import RECOVERY_NAME

# Python 3.14 evaluates no annotation at its definition, and an annotation may name an absent package.
COMPILER_FLAGS = __future__.annotations.compiler_flag


def import_main_module(main_file: str, layout: Layout, recovery: Recovery) -> ModuleType:
    """Installs the import hooks for the directories of `layout`, and imports `main_file` through them."""
    modules_by_path: dict[str, ModuleType] = {}

    class Loader(SourceFileLoader):
        def exec_module(self, module: ModuleType) -> None:
            path = os.path.abspath(self.path)
            # `search`, `lab.search` and `.search` are one module, with one set of global variables.
            if modules_by_path.setdefault(path, module) is not module:
                sys.modules[self.name] = modules_by_path[path]
                return
            recovery.import_depth += 1
            try:
                tree = parse_file(path)
                recovery.transformer.transform_module(tree, path)
                exec(compile(tree, path, "exec", COMPILER_FLAGS, dont_inherit=True), vars(module))
            except BaseException:
                del modules_by_path[path]
                raise
            finally:
                recovery.import_depth -= 1

    def create_spec(name: str, path: str) -> ModuleSpec:
        spec = importlib.util.spec_from_file_location(name, path, loader=Loader(name, path))
        assert spec is not None
        return spec

    class ImpliedPackageFinder:
        def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
            directory = layout.implied_packages.get(name)
            if directory is None:
                return None
            initializer = os.path.join(directory, "__init__.py")
            spec = create_spec(name, initializer) if initializer in layout.files else ModuleSpec(name, None)
            spec.submodule_search_locations = [directory]
            return spec

    def create_finder(directory: str) -> FileFinder:
        if not is_submitted(os.path.abspath(directory)):
            raise ImportError(f"{directory} is not a submitted directory")
        return FileFinder(directory, (Loader, [".py"]))

    setattr(builtins, RECOVERY_NAME, recovery)
    sys.path[:] = layout.search_path
    sys.path_hooks.insert(0, create_finder)
    sys.meta_path.insert(0, ImpliedPackageFinder())
    for directory in layout.directories:
        sys.path_importer_cache.pop(directory, None)

    spec = create_spec(os.path.splitext(os.path.basename(main_file))[0], main_file)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    Loader(spec.name, main_file).exec_module(module)
    recovery.is_starting = False
    return module
