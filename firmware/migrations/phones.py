"""Before there was a guest list, each pass in phones.json had its seat."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from firmware.model.guest_list import GuestList


class _Pass(msgspec.Struct):
    seat: int | None = None


class _File(msgspec.Struct):
    version: Literal[1]
    passes: dict[str, _Pass]


def guests_from_phones(path: Path) -> GuestList:
    guests = GuestList()
    with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        for phone, held in msgspec.json.decode(path.read_bytes(), type=_File).passes.items():
            if held.seat:
                guests = guests.changed(held.seat, phone=phone)
    return guests
