"""used.json: what each game has used up, such as a quiz's questions, from evening to evening."""

from pathlib import Path
from typing import Literal

import msgspec

from firmware.base.files import write_whole
from firmware.model.saves import Used
from firmware.storage.json_files import read_or_set_aside

FILE = "used.json"


class _File(msgspec.Struct):
    version: Literal[1]
    games: Used


def read_used(state_dir: Path) -> Used:
    file = read_or_set_aside(state_dir / FILE, _File)
    return file.games if file else {}


def write_used(state_dir: Path, used: Used) -> None:
    write_whole(state_dir / FILE, msgspec.json.encode(_File(1, used)))
