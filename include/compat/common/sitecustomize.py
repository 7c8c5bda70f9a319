"""Python runs this file at start-up, since nvcc-shim has put its folder on PYTHONPATH.

Each nvcc_shim_*.py beside it adjusts the module that it names in TARGET, once a program imports that module.
"""

import importlib.machinery
import importlib.util
import os
import sys
from typing import Any

HERE = os.path.dirname(os.path.abspath(__file__))


class AfterImport:
    """A finder that calls a hook's `adjust` on its target."""

    def __init__(self, hook: Any) -> None:
        self.hook = hook

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == self.hook.TARGET else None
        if spec is None or not isinstance(spec.loader, importlib.machinery.SourceFileLoader):
            return None
        run_module = spec.loader.exec_module

        def run_and_adjust(module: Any) -> None:
            run_module(module)
            self.hook.adjust(module)

        loader: Any = spec.loader
        loader.exec_module = run_and_adjust
        return spec


def run_hidden_sitecustomize() -> None:
    """Runs the file of the same name that Python would have found without this one."""
    others = [entry for entry in sys.path if os.path.dirname(os.path.abspath(entry)) != os.path.dirname(HERE)]
    spec = importlib.machinery.PathFinder.find_spec("sitecustomize", others)
    if spec is not None and spec.loader is not None:
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


for file in os.listdir(HERE):
    if file.startswith("nvcc_shim_") and file.endswith(".py"):
        sys.meta_path.insert(0, AfterImport(importlib.import_module(file[: -len(".py")])))
run_hidden_sitecustomize()
