"""Dodobox as others get it: from a wheel, a git URL or install.sh, and on the Pi's processor.

Each is built from a copy of the source and run far from the checkout. All need pip's index.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from firmware.builder.appliance.install.source import copy_source
from firmware.builder.appliance.system import CONFIG, CONFIG_TXT, LAUNCHER, PROGRAM
from tests.install.arm64 import arm64_root
from tests.install.scratch import STOCK_CONFIG_TXT, ScratchPi
from tests.needs import needs

CLONE = Path(__file__).parents[2]
TABLES = [("dinner", size) for size in range(4, 11)] + [("dragon", size) for size in range(2, 6)]
PIP = (sys.executable, "-m", "pip", "--quiet")


def run(*command, cwd, **environment):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-2000:]
    return done.stdout


def assert_finishes(dodobox, game, players, cwd):
    demo = ("demo", "--game", game, "--players", str(players), "--seed", "1", "--fast", "--json")
    state = json.loads(run(*dodobox, *demo, cwd=cwd).splitlines()[-1])
    assert (state["event"], state["game"]) == ("state", game)
    if game == "dinner":
        assert len(state["scores"]) == players
        assert state["winner"] in range(1, players + 1)
    else:
        assert state["outcome"] in ("won", "lost")


def assert_serves_its_page_and_sounds(dodobox, cwd):
    command = [dodobox, "--no-browser", "--port", "0", "--virtual"]
    with subprocess.Popen(command, cwd=cwd, stdout=subprocess.PIPE, text=True) as box:
        try:
            addresses = (
                re.search(r"http://(localhost|127\.0\.0\.1):\d+", row) for row in box.stdout
            )
            address = next(filter(None, addresses))[0]

            def fetch(path):
                with build_opener(ProxyHandler({})).open(address + path, timeout=30) as reply:
                    return reply.read()

            parts = re.findall(r'(?:src|href)="(/?\w[^":]*)"', fetch("/").decode())
            assert any(part.endswith(".js") for part in parts)
            assert all(fetch(f"/{part.lstrip('/')}") for part in parts)
            assert fetch("/sounds/chime") == (CLONE / "sounds/chime.ogg").read_bytes()
        finally:
            box.send_signal(signal.SIGTERM)
    assert box.returncode == 0


@pytest.fixture
def source(tmp_path):
    return copy_source(CLONE, tmp_path / "source")


def from_a_wheel(source):
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", source / "dist", source, cwd=source)
    (wheel,) = source.glob("dist/*.whl")
    return wheel


def from_a_git_url(source):
    needs(shutil.which("git"), "git")
    shutil.copy(CLONE / ".gitignore", source)  # it must not hide a file that the box needs
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        run("git", *author, *step, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize(
    ("package", "tables"), [(from_a_wheel, TABLES[::2]), (from_a_git_url, TABLES[1::2])]
)
def test_once_installed_it_plays_at_every_table_size_and_serves_its_page(
    package, tables, source, tmp_path
):
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    run(
        *PIP,
        "--python",
        "venv/bin/python",
        "install",
        "--no-compile",
        package(source),
        cwd=tmp_path,
    )
    (installed,) = tmp_path.glob("venv/lib/*/site-packages/firmware")
    for folder, home in (("config", "config"), ("sounds", "sounds"), ("firmware", ".")):
        shipped = (path.relative_to(source / folder) for path in (source / folder).rglob("*"))
        assert [name for name in shipped if not (installed / home / name).exists()] == []
    shutil.rmtree(source)
    dodobox = tmp_path / "venv/bin/dodobox"
    for game, players in tables:
        assert_finishes([dodobox], game, players, tmp_path)
    assert_serves_its_page_and_sounds(dodobox, tmp_path)


@pytest.mark.qemu
def test_the_installed_package_plays_on_arm64(source, tmp_path):
    qemu = shutil.which("qemu-aarch64-static")
    needs(qemu and shutil.which("apt-get"), "Debian with qemu-user-static")
    root = arm64_root()
    python = (qemu, "-L", root, root / "usr/bin/python3")
    ask = "import platform; print(platform.machine(), platform.python_version())"
    machine, version = run(*python, "-c", ask, cwd=tmp_path).split()
    assert machine == "aarch64"
    glibcs = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37)]  # Bookworm's
    wheels_only = ("--only-binary=:all:", "--platform=manylinux2014_aarch64", *glibcs)
    target = ("--target", "site", "--python-version", version, *wheels_only)
    run(*PIP, "install", "--no-compile", *target, from_a_wheel(source), cwd=tmp_path)
    site = tmp_path / "site"
    run(*python, "-c", "import aiohttp, gpiod, periphery, pygame.mixer", cwd=site)
    for game in ("dinner", "dragon"):
        assert_finishes([*python, "-m", "firmware"], game, 4, site)


def test_install_sh_builds_the_program_then_needs_no_network_to_change_or_remove_it(
    source, tmp_path
):
    pi = ScratchPi(tmp_path / "pi")
    shutil.copy(CLONE / "install.sh", source)
    clone = set(source.rglob("*"))

    def install(*flags, **environment):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        command = ("source/install.sh", "--yes", *flags)
        return run(*command, cwd=tmp_path, DODOBOX_ROOT=str(pi.root), PATH=path, **environment)

    assert "is installed" in install("--config", "source/config/presets/smallest.toml")
    assert set(source.rglob("*")) == clone
    assert not list(pi.root.glob("var/tmp/dodobox*"))
    launcher = pi.put("/launcher", pi.read(LAUNCHER).replace(PROGRAM, f"{pi.root}{PROGRAM}"))
    wiring = run("sh", launcher, "wiring", "--config", pi.system.path(CONFIG), cwd=tmp_path)
    assert "USB speaker" in wiring
    for needed in ("mpremote/main.py", "firmware/wireless_button/main.py"):  # by `dodobox button`
        assert list(pi.system.path(PROGRAM).glob(f"lib/*/site-packages/{needed}"))
    assert_finishes(["sh", launcher], "dinner", 4, tmp_path)

    assert "nothing to change" in install(PIP_NO_INDEX="1")
    assert "reboot" in install("--config", "source/config/presets/full.toml", PIP_NO_INDEX="1")
    (source / "firmware/newer.py").touch()
    assert "stays as it is" in install("--no-hotspot", PIP_NO_INDEX="1")
    assert "is removed" in install("--uninstall", PIP_NO_INDEX="1")
    assert not pi.system.has(PROGRAM)
    assert pi.read(CONFIG_TXT) == STOCK_CONFIG_TXT
