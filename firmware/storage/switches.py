"""What has been learnt of the switches, kept for the next start and for doctor."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from firmware.base.errors import UserError
from firmware.base.files import write_whole
from firmware.model.edges import Button
from firmware.model.wear import Switches, Wear
from firmware.storage.json_files import read_or_set_aside

FILE = "switches.json"


class _SwitchesFile(Struct):
    version: Literal[1]
    switches: dict[Button, Wear]


def read_switches(state_dir: Path) -> Switches:
    path = state_dir / FILE
    try:
        return msgspec.json.decode(path.read_bytes(), type=_SwitchesFile).switches
    except FileNotFoundError:
        return {}
    except (msgspec.DecodeError, UnicodeDecodeError):
        fix = "start the box, which sets it aside and learns afresh"
        raise UserError(f"{path} is damaged, or from a later release; {fix}") from None


def recall_switches(state_dir: Path) -> Switches:
    """For a box that is starting, and can do without."""
    file = read_or_set_aside(state_dir / FILE, _SwitchesFile)
    return file.switches if file else {}


def write_switches(state_dir: Path, switches: Switches) -> None:
    write_whole(state_dir / FILE, msgspec.json.encode(_SwitchesFile(1, dict(switches))))
