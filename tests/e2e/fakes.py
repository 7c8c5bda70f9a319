"""Stand-ins for what cannot be installed here: releases before 11, a GPU, and programs that misbehave."""

from harness import REPOSITORY

RECORD_CALL = 'printf "%s\\n" "$@"'


def fake_toolkit(box, name, version, options="9.1", on_build=RECORD_CALL, on_help=""):
    """A toolkit whose nvcc answers queries in the style of a real one, and otherwise prints its arguments."""
    nvcc = box.write(
        f"{name}/bin/nvcc",
        f"""#!/bin/sh
case "$*" in
  *--version) echo "nvcc: NVIDIA (R) Cuda compiler driver"
              echo "Cuda compilation tools, release {version}, V{version}.85" ;;
  --help) {on_help}
          cat "{REPOSITORY}/tests/data/options-{options}.txt" ;;
  --list-gpu-*) echo "nvcc fatal   : Unknown option '$1'" >&2; exit 1 ;;
  *) {on_build} ;;
esac
""",
        executable=True,
    )
    box.write(f"{name}/bin/nvcc.profile", "")
    return nvcc.parents[1]


def fake_gpu(box, capabilities, driver, prelude=""):
    """Puts an nvidia-smi on PATH, and lets the shim ask it."""
    box.write(
        "smi/nvidia-smi",
        f"""#!/bin/sh
{prelude}
case "$1" in
  --query-gpu=compute_cap) printf '%s\\n' {capabilities} ;;
  *) echo "CUDA Version        : {driver}" ;;
esac
""",
        executable=True,
    )
    box.env["PATH"] = f"{box.dir}/smi:" + box.env["PATH"].removeprefix(f"{box.dir}/smi:")
    box.env["NVCC_SHIM_GPUS"] = "auto"
