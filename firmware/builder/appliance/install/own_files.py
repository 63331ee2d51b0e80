"""The system files that are the box's alone. A new program writes its own, during an upgrade.

Older releases run this as `python -m ... ROOT box`, then `... ROOT upgrader`: that cannot change.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from string import Template

from firmware.base.errors import UserError
from firmware.builder.appliance.access import groups_needed
from firmware.builder.appliance.install.changes import Write
from firmware.builder.appliance.system import CONFIG, LAUNCHER, POLKIT_RULE, UNIT, System
from firmware.settings.config_file import load_settings

UDEV_RULE = "/etc/udev/rules.d/70-dodobox-lamps.rules"
UPGRADE_UNIT = "/etc/systemd/system/dodobox-upgrade.service"
PUT_BACK = "/usr/local/lib/dodobox/put-back"

BOX_FILES = (LAUNCHER, POLKIT_RULE, UDEV_RULE, UNIT)
UPGRADER_FILES = (PUT_BACK, UPGRADE_UNIT)
SCRIPTS = (LAUNCHER, PUT_BACK)


def shipped(name: str, **blanks: str) -> str:
    text = (files("firmware.config") / "system" / Path(name).name).read_text("utf-8")
    return Template(text).safe_substitute(blanks)


def outdated(system: System, names: Sequence[str], groups: Sequence[str]) -> Iterator[Write]:
    for name in names:
        text = shipped(name, groups=" ".join(groups))
        if system.read(name) != text:
            yield Write(name, text, 0o755 if name in SCRIPTS else 0o644)


def refresh(system: System, part: str) -> None:
    try:
        groups = groups_needed(load_settings(system.path(CONFIG)))
    except UserError:  # the box is running on its last good config, with the groups that it has
        groups = re.findall(r"(?m)^SupplementaryGroups=(.*)", system.read(UNIT))
    for change in outdated(system, BOX_FILES if part == "box" else UPGRADER_FILES, groups):
        change.apply(system)
    system.run("systemctl", "daemon-reload")


if __name__ == "__main__":
    refresh(System(Path(sys.argv[1])), sys.argv[2])
