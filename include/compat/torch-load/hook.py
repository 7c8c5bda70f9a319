"""Lets a program import by name the module that load() has compiled, as it could before pybind11 3."""

import sys
from typing import Any

TARGET = "torch.utils.cpp_extension"


def adjust(cpp_extension: Any) -> None:
    import_from_library: Any = getattr(cpp_extension, "_import_module_from_library", None)

    def import_and_register(name: str, *arguments: Any, **options: Any) -> Any:
        module = import_from_library(name, *arguments, **options)
        # For a library of operators, the result is its path.
        if isinstance(module, type(sys)):
            sys.modules.setdefault(name, module)
        return module

    if import_from_library is not None:
        cpp_extension._import_module_from_library = import_and_register
