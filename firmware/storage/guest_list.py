"""The guest list, kept so that a restart finds the same table."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from firmware.base.files import set_aside, write_whole
from firmware.migrations.phones import guests_from_phones
from firmware.model.guest_list import Guest, GuestList

log = logging.getLogger(__name__)


class _GuestsFile(Struct):
    version: Literal[1]
    guests: Annotated[tuple[Guest, ...], Meta(max_length=10)]


def read_guests(state_dir: Path) -> GuestList:
    path = state_dir / "guests.json"
    with suppress(OSError):
        try:
            return GuestList(msgspec.json.decode(path.read_bytes(), type=_GuestsFile).guests)
        except (msgspec.DecodeError, UnicodeDecodeError):
            log.warning("cannot read %s; it is kept as %s", path, set_aside(path).name)
    return guests_from_phones(state_dir / "phones.json")


def write_guests(state_dir: Path, guests: GuestList) -> None:
    write_whole(state_dir / "guests.json", msgspec.json.encode(_GuestsFile(1, guests.guests)))
