"""Lets pip build a package that needs PyTorch with the PyTorch that is installed. Other packages stay isolated.

Such a package sees the user's environment. Whatever else its build requires goes to pip's temporary directory as usual.
"""

import importlib.util
import os
import re
from typing import Any

TARGET = "pip._internal.distributions.sdist"

SIGNS_OF_PYTORCH = {
    "setup.py": r"^\s*(import\s[\w\s,.]*?\btorch\b|from\s+torch\b)",
    "pyproject.toml": r"""^\s*requires\s*=\s*\[(\[[^\]]*\]|[^\]])*?["']torch(?![\w-])""",
    "CMakeLists.txt": r"find_package\s*\(\s*Torch\b",
}


def needs_pytorch(directory: str) -> bool:
    for name, sign in SIGNS_OF_PYTORCH.items():
        path = os.path.join(directory, name)
        if os.path.isfile(path):
            with open(path, encoding="utf-8", errors="replace") as file:
                if re.search(sign, file.read(), re.MULTILINE):
                    return True
    return False


def is_installed(text: str) -> bool:
    from pip._internal.metadata import get_default_environment
    from pip._vendor.packaging.requirements import Requirement

    requirement = Requirement(text)
    name = requirement.name.lower().replace("oldest-supported-", "")
    if name == "torch":
        return True
    installed = get_default_environment().get_distribution(name)
    if installed is None:
        return False
    # A module must be built for the version of these that it will run with.
    binds_module = name == "numpy" or name.startswith("torch")
    return binds_module or bool(requirement.specifier.contains(str(installed.version), prereleases=True))


def lacking(requirements: Any) -> Any:
    return [text for text in requirements if not is_installed(text)]


def opened(isolated: Any) -> type:
    """pip's class for an isolated environment, changed to lie over the user's own."""

    class OpenEnvironment(isolated):  # type: ignore[misc]
        def __enter__(self) -> None:
            own_path = os.environ.get("PYTHONPATH")
            no_user_site = os.environ.get("PYTHONNOUSERSITE", "")
            super().__enter__()
            added = getattr(self, "lib_dirs", None) or self._lib_dirs
            os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [*added, own_path]))
            os.environ["PYTHONNOUSERSITE"] = no_user_site

        def check_requirements(self, requirements: Any) -> Any:
            return super().check_requirements(lacking(requirements))

        def install_requirements(self, *arguments: Any, **options: Any) -> None:
            # Which argument holds the requirements depends on pip's version.
            changed = [lacking(value) if isinstance(value, (list, set)) else value for value in arguments]
            super().install_requirements(*changed, **options)

    return OpenEnvironment


def adjust(sdist: Any) -> None:
    name = "VirtualBuildEnvironment" if hasattr(sdist, "VirtualBuildEnvironment") else "BuildEnvironment"
    isolated = getattr(sdist, name, None)
    prepare: Any = getattr(getattr(sdist, "SourceDistribution", None), "prepare_distribution_metadata", None)
    # With a pip that this does not fit, the build misses PyTorch, and `fix` then turns isolation off altogether.
    if isolated is None or prepare is None or importlib.util.find_spec("pip._internal.metadata") is None:
        return

    def prepare_with_pytorch(self: Any, *arguments: Any, **options: Any) -> Any:
        opens = importlib.util.find_spec("torch") and needs_pytorch(self.req.unpacked_source_directory)
        setattr(sdist, name, opened(isolated) if opens else isolated)
        return prepare(self, *arguments, **options)

    sdist.SourceDistribution.prepare_distribution_metadata = prepare_with_pytorch
