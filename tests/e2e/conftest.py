import subprocess

import pytest
from harness import BUILD, Sandbox


def install(prefix):
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix], check=True, capture_output=True)
    return prefix


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation that tests share, and so must not change."""
    return install(tmp_path_factory.mktemp("installed") / "nvcc-shim")


@pytest.fixture(scope="session")
def probe_cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def box(tmp_path, prefix, probe_cache):
    return Sandbox(tmp_path, prefix, probe_cache)


@pytest.fixture
def own_box(tmp_path):
    """A sandbox with an installation and a probe cache of its own."""
    return Sandbox(tmp_path, install(tmp_path / "nvcc-shim"), tmp_path / "cache")
