"""Debian's CUDA 11 where Debian installs it, for one command and without touching the machine."""

import functools
import subprocess
from pathlib import Path

from harness import from_testbed, system_program, unavailable

OVERLAY_USR = 'mount -t overlay overlay -o "lowerdir=$0/usr:/usr" /usr && exec "$@"'
BUBBLEWRAP = 'exec bwrap --dev-bind / / --tmpfs /usr/local --args 9 -- "$@" 9<"$0"'


@functools.cache
def overlay_of(debian):
    command = [system_program("unshare"), "-rm", "sh", "-c", OVERLAY_USR, debian]
    if subprocess.run([*command, "true"], capture_output=True).returncode != 0:
        unavailable("needs user namespaces with overlayfs, and no mounts below /usr")
    return command


def etc_with(profile):
    """/etc is rebuilt entry by entry: overlayfs refuses a directory with mounts in it, as containers have."""
    arguments = ["--tmpfs", "/etc", "--ro-bind", profile, "/etc/nvcc.profile"]
    for entry in Path("/etc").iterdir():
        if entry.name != "nvcc.profile":
            arguments += ["--symlink", entry.readlink(), entry] if entry.is_symlink() else ["--bind", entry, entry]
    return arguments


def with_debian_toolkit(box, *argv, release="11.8", **options):
    """`box.run`, with /usr/bin/nvcc installed and /usr/local, which may hold another toolkit, empty."""
    debian = from_testbed(f"debian-{release}")
    system_program("bwrap")
    arguments = box.dir.parent / "bubblewrap-arguments"
    arguments.write_text("".join(f"{word}\0" for word in etc_with(debian / "etc/nvcc.profile")))
    return box.run(*overlay_of(debian), "sh", "-c", BUBBLEWRAP, arguments, *argv, **options)
