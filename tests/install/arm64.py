"""Debian's arm64 Python, unpacked in a cache folder by the apt sources of this machine."""

import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dodobox-tests"


def arm64_root():
    root = CACHE / "arm64-1"
    if not root.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=CACHE) as folder:
            _unpack(Path(folder)).rename(root)
    return root


def _unpack(folder):
    """apt keeps its lists and its downloads in the folder, and installs nothing."""
    for name in ("lists/partial", "archives/partial"):
        (folder / name).mkdir(parents=True)
    (folder / "status").touch()
    options = {
        "APT::Architecture": "arm64",
        "APT::Architectures": "arm64",
        "Acquire::Languages": "none",
        "Dir::Cache": folder,
        "Dir::State": folder,
        "Dir::State::status": folder / "status",
    }
    apt = ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in options.items())]
    subprocess.run([*apt, "update"], check=False)  # a source without arm64 does no harm
    fetch = ["install", "--download-only", "--no-install-recommends", "python3", "libstdc++6"]
    subprocess.run([*apt, *fetch], check=True)
    for package in folder.glob("archives/*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, folder / "root"], check=True)
    if not (folder / "root/lib").exists():  # from Trixie on, packages leave this link to the system
        (folder / "root/lib").symlink_to("usr/lib")
    return folder / "root"
