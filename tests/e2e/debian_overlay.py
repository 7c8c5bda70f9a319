"""Debian's CUDA 11.8 where Debian installs it, for one command and without touching the machine."""

from pathlib import Path

from harness import from_testbed, system_program

OVERLAY_USR = 'mount -t overlay overlay -o "lowerdir=$1/usr:/usr" /usr && shift && exec "$@"'


def etc_with(profile):
    """/etc is rebuilt entry by entry: overlayfs refuses a directory with mounts in it, as containers have."""
    arguments = ["--tmpfs", "/etc", "--ro-bind", profile, "/etc/nvcc.profile"]
    for entry in Path("/etc").iterdir():
        if entry.name != "nvcc.profile":
            arguments += ["--symlink", entry.readlink(), entry] if entry.is_symlink() else ["--bind", entry, entry]
    return arguments


def with_debian_toolkit(box, *argv, **options):
    """`box.run`, with /usr/bin/nvcc installed and /usr/local, which may hold another toolkit, empty."""
    debian = from_testbed("debian-11.8")
    overlay = [system_program("unshare"), "-rm", "sh", "-c", OVERLAY_USR, "sh", debian]
    rest = [system_program("bwrap"), "--dev-bind", "/", "/", "--tmpfs", "/usr/local"]
    return box.run(*overlay, *rest, *etc_with(debian / "etc/nvcc.profile"), "--", *argv, **options)
