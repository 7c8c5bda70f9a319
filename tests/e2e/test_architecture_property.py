"""Over random architecture requests: nvcc accepts the repair, no GPU is lost in silence, and repairing is idempotent.

NVCC_SHIM_TEST_SEED and NVCC_SHIM_TEST_ROUNDS choose other and longer runs.
"""

import os
import random
import re

import pytest
from harness import all_toolkits

SEED = int(os.environ.get("NVCC_SHIM_TEST_SEED", 1))
ROUNDS = int(os.environ.get("NVCC_SHIM_TEST_ROUNDS", 40))

GPUS = [20, 21, 30, 32, 35, 37, 50, 52, 53, 60, 61, 62, 70, 72, 75, 80, 86, 87, 88, 89, 90]
GPUS += [100, 103, 107, 110, 120, 121]
EMBEDDED = {32, 53, 62, 72, 87, 110}
NAMES = [*map(str, GPUS), "101", "51", "130", "90a", "100a", "100f", "101a", "103f", "110f", "120a", "120f", "121a"]


def loads(gpu, form, name):
    """What a GPU loads, written apart from the shim's own model."""
    number, suffix = int(name.rstrip("af")), name.lstrip("0123456789")
    number = 110 if number == 101 else number
    if number == gpu or suffix == "a":
        return number == gpu
    if form == "sm" or suffix == "f":
        return number // 10 == gpu // 10 and number < gpu and not {number, gpu} & EMBEDDED
    return number < gpu and not (gpu == 110 and number > 101)


def served(codes):
    return {gpu for gpu in GPUS for form, name in codes if loads(gpu, form, name)}


def random_entry(rng, may_be_arch):
    """The words of one entry, and the code that it asks for."""
    name = rng.choice(NAMES)
    plain = name.rstrip("af")
    both = [("sm", name), ("compute", name)]
    source = rng.choice([str(gpu) for gpu in GPUS if gpu <= int(plain) and gpu not in EMBEDDED])
    forms = [
        (["-gencode", f"arch=compute_{name},code=sm_{name}"], both[:1]),
        (["-gencode", f"arch=compute_{name},code=compute_{name}"], both[1:]),
        ([f"--generate-code=arch=compute_{name},code=[compute_{name},sm_{name}]"], both),
        ([f"-gencode=arch=compute_{source},code=sm_{name}"], both[:1]),
        ([f"-gencode arch=compute_{name}", f"code=sm_{name}"], both[:1]),
        (["-gencode", f"arch=compute_{name},code=sm_{name}+PTX"], both),
    ]
    if may_be_arch:
        dotted = f"{plain[:-1]}.{name[len(plain) - 1 :]}"
        forms += [([f"-arch={spelling}"], [*both, ("compute", plain)]) for spelling in (f"sm_{name}", dotted)]
    return rng.choice(forms)


def built_code(steps):
    """The code that nvcc's own --dryrun puts into the fat binary."""
    images = re.findall(r"kind=(elf|ptx),sm=(\w+)", steps)
    return [("sm" if kind == "elf" else "compute", name) for kind, name in images]


def named_as_lost(changes):
    warnings = " ".join(change["reason"] for change in changes if change["effect"] in ("alteration", "override"))
    lists = re.findall(r"no code for GPU ([\d., ]+)(?: \(|, which is yours)", warnings)
    return {int(name.replace(".", "")) for names in lists for name in names.split(", ")}


@pytest.mark.parametrize("chosen", all_toolkits(), ids=str)
def test_random_requests(box, chosen):
    box.use(chosen)
    rng = random.Random(f"{SEED} {chosen}")
    for _ in range(ROUNDS):
        entries = [random_entry(rng, may_be_arch=index == 0) for index in range(rng.randint(1, 4))]
        line = [*chosen.host, *(word for words, _ in entries for word in words), "-c", "k.cu"]
        mode = rng.choice(["repair", "repair", "cover", "only"])
        gpus = rng.choice(["none", "6.1", "8.6", "9.0", "7.5,12.0", "11.0"])
        env = {"NVCC_SHIM_ARCH_MODE": mode, "NVCC_SHIM_GPUS": gpus}
        plan = box.explain(*line, env=env)
        context = f"{env} {line} -> {plan['after']}"

        built = served(built_code(box.run(chosen.nvcc, "--dryrun", *plan["after"]).stderr))
        asked = served([code for _, codes in entries for code in codes])
        if mode == "only" and gpus != "none":
            asked &= {int(gpu.replace(".", "")) for gpu in gpus.split(",")}
        assert asked - built <= named_as_lost(plan["changes"]), context
        assert {int(gpu.replace(".", "")) for gpu in plan["serves"]} == built, context
        assert box.explain(*plan["after"], env=env)["after"] == plan["after"], context
        if mode == "repair" and plan["after"] != line:
            box.run(chosen.nvcc, "--dryrun", *line, status="fails")
