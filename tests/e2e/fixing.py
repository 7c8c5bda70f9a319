"""What the tests of `fix` share."""

import json
import shlex

LAUNCH = "__global__ void k() {}\nint main() { k<<<1, 1>>>(); }\n"
KERNEL_FOR_C = '__global__ void k() {}\nextern "C" void go() { k<<<1, 1>>>(); %s }\n'
MAIN_IN_C = "void go(void);\nint main(void) { go(); return 0; }\n"


def install(box, *toolkits):
    """Makes the sandbox a machine with a GPU 9.0 and these toolkits, the first of them on PATH."""
    box.env["NVCC_SHIM_SEARCH"] = ":".join(str(toolkit.root) for toolkit in toolkits)
    box.env["PATH"] = f"{toolkits[0].root}/bin:{box.prefix}/bin:/usr/bin:/bin"
    box.env |= {"NVCC_SHIM_GPUS": "9.0", "NVCC_SHIM_DRIVER": "13.9"}
    return toolkits[0]


def fix(box, script, *flags, status=0, **options):
    """Runs a shell script under `fix`. Returns its report, with the ids of its findings and what it printed."""
    result = box.shim("fix", "--json", *flags, "--", "sh", "-c", script, status=status, **options)
    report = json.loads(result.stdout)
    report["ids"] = [finding["id"] for finding in report["mended"] + report["findings"]]
    report["output"] = result.stderr
    return report


def repeat(box, report):
    """Runs the line that `fix` printed."""
    return box.shim(*shlex.split(report["command"])[1:])
