"""The commonest messages, word for word. NVCC_SHIM_TEST_UPDATE=1 writes the snapshots anew."""

import os
import re

import pytest
from fixing import install
from harness import REPOSITORY, newest

MANY = " ".join(f"-gencode arch=compute_{n},code=sm_{n}" for n in (75, 80, 86, 90))
SOURCES = {
    "k.cu": "__global__ void k() {}\n",
    "old.cu": "void f() { cudaThreadSynchronize(); }\n",
    "typo.cu": "int n = misspelt;\n",
}
COMMANDS = {
    "old-architecture": "nvcc -arch=sm_35 -c k.cu",
    "old-architecture-among-new": "nvcc -gencode arch=compute_35,code=sm_35 -arch=sm_90 -c k.cu",
    "old-architecture-no-gpu": "NVCC_SHIM_GPUS=none nvcc -arch=sm_35 -c k.cu",
    "old-architecture-old-gpu": "NVCC_SHIM_GPUS=6.1 nvcc -arch=sm_61 -c k.cu",
    "run-no-code": "nvcc-shim run -- nvcc -gencode arch=compute_80,code=sm_80 -c k.cu",
    "run-many-architectures": f"nvcc-shim run -- nvcc {MANY} -c k.cu",
    "run-fails": "nvcc-shim run --legacy -- false",
    "diagnose": "nvcc-shim run -- nvcc -c old.cu 2>&1 | nvcc-shim diagnose",
    "fix-mends": "nvcc-shim fix -- nvcc -arch=sm_90 -c old.cu",
    "fix-gives-up": "nvcc-shim fix -- nvcc -c typo.cu",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_message(box, name):
    chosen = install(box, newest(13))
    box.env["PATH"] = f"{box.prefix}/bin:/usr/bin:/bin"
    for file, source in SOURCES.items():
        box.write(file, source)
    output = box.run("sh", "-c", f"exec 2>&1; {COMMANDS[name]}", status=None).stdout
    # nvcc's own lines are not the subject.
    output = re.sub(r"^\w+\.cu\(1\): error(.*\n)+?1 error detected.*\n", "", output, flags=re.M)
    output = re.sub(r"/\S*/builds/\w+", "STATE", output).replace(chosen.version, "13.N")
    snapshot = REPOSITORY / "tests/data/messages" / f"{name}.txt"
    if os.environ.get("NVCC_SHIM_TEST_UPDATE"):
        snapshot.write_text(output)
    assert output == snapshot.read_text()
    assert all(len(line) <= 120 for line in output.splitlines())
