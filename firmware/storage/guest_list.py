"""The guest list, kept so that a restart finds the same table."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from firmware.base.files import write_whole
from firmware.migrations.phones import guests_from_phones
from firmware.model.guest_list import Guest, GuestList
from firmware.storage.json_files import read_or_set_aside


class _GuestsFile(Struct):
    version: Literal[1]
    guests: Annotated[tuple[Guest, ...], Meta(max_length=10)]


def read_guests(state_dir: Path) -> GuestList:
    file = read_or_set_aside(state_dir / "guests.json", _GuestsFile)
    return GuestList(file.guests) if file else guests_from_phones(state_dir / "phones.json")


def write_guests(state_dir: Path, guests: GuestList) -> None:
    write_whole(state_dir / "guests.json", msgspec.json.encode(_GuestsFile(1, guests.guests)))
