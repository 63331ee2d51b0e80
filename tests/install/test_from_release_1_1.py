"""A box that release 1.1 installed takes today's upgrade file, with that release's own code."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.builder.appliance.install import outcome, own_files
from firmware.builder.appliance.install.pack import pack
from firmware.builder.appliance.install.source import THIS_PYTHON
from firmware.builder.appliance.install.upgrade import PYTHON
from firmware.builder.appliance.system import CONFIG, PROGRAM, output_of
from tests.install.scratch import STAND_INS
from tests.needs import needs

CLONE = Path(__file__).parents[2]
RELEASE_1_1 = "7fdb682"
AS_AT_BOOT = """
import importlib.metadata, pathlib, sys
from firmware.builder.appliance.install import upgrade
upgrade.TRIAL_SECONDS = 0
upgrade.upgrade(upgrade.System(pathlib.Path(sys.argv[1])), importlib.metadata.version("dodobox"))
"""


@pytest.mark.slow
def test_release_1_1_upgrades_itself_with_no_network(pi, tmp_path, monkeypatch):
    source = tmp_path / "1.1.zip"
    archived = subprocess.call(["git", "-C", CLONE, "archive", "-o", source, RELEASE_1_1])
    needs(archived == 0, "git, and the history back to release 1.1")
    output_of(sys.executable, "-m", "zipfile", "-e", str(source), str(tmp_path / "1.1"))
    monkeypatch.setenv("DODOBOX_ROOT", str(pi.root))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    installer = (sys.executable, "-m", "firmware.builder.appliance.install", "--yes")
    subprocess.run(installer, cwd=tmp_path / "1.1", check=True)
    config = pi.read(CONFIG)

    def python(*arguments):
        return output_of(str(pi.system.path(PYTHON)), "-I", *map(str, arguments))

    assert "1.1.0" in python("-m", "firmware", "--version")
    file = pi.system.path("/boot/firmware/dodobox.upgrade")
    release = pack(CLONE, file, [THIS_PYTHON], platform.machine())
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    pi.stand_in("systemctl", STAND_INS["systemctl"].replace("active", "7"))
    python("-c", AS_AT_BOOT, pi.root)

    assert outcome.report(pi.system) == (f"the upgrade to {release} is done", "")
    assert release in python("-m", "firmware", "--version")
    assert pi.read(CONFIG) == config
    python("-m", "firmware", "wiring", "--config", pi.system.path(CONFIG))
    assert list(own_files.outdated(pi.system, own_files.UPGRADER_FILES, [])) == []
    for needed in ("tomlkit/api.py", "firmware/wireless_button/main.py"):
        assert list(pi.system.path(PROGRAM).glob(f"lib/*/site-packages/{needed}"))
    *_, announcer, news = pi.commands()[-1].split()
    assert news == "done"
    python("-c", f"from {announcer} import say")

    assert "is done" in python("-c", AS_AT_BOOT, pi.root)  # the next start, with today's code
