"""The manual has a row for each problem and each feature."""

import re

from harness import REPOSITORY


def names_in(path, pattern):
    return sorted(set(re.findall(pattern, (REPOSITORY / path).read_text(), flags=re.M)))


def test_each_mender_has_a_row_and_each_recorded_log_a_mender():
    families = (REPOSITORY / "src/mend/menders").iterdir()
    menders = sorted({name for family in families for name in names_in(family, r'\.id = "([\w-]+)"')})
    assert names_in("docs/troubleshooting.md", r"^\|.*\| `([\w-]+)` \|$") == menders
    assert {log.stem for log in (REPOSITORY / "tests/data/logs").iterdir()} <= set(menders)


def test_each_feature_has_a_row_and_each_folder_of_headers_a_feature(box):
    features = box.shim("config", "--compat", "?", status=1).stderr.split("one of: ")[1].split(".")[0].split(", ")
    assert names_in("docs/compatibility.md", r"^\| `([\w-]+)(?::\w+)?` \|") == sorted(features)
    folders = {folder.name for folder in (box.prefix / "share/nvcc-shim/compat").iterdir()}
    assert folders - {"common"} <= set(features)
