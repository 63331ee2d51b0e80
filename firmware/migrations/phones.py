"""Before there was a guest list, each pass in phones.json had its seat."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from firmware.base.kept import KeptFile
from firmware.model.guest_list import GuestList


class _Pass(msgspec.Struct):
    seat: int | None = None


class _File(msgspec.Struct):
    version: Literal[1]
    passes: dict[str, _Pass]


def guests_from_phones(path: Path) -> GuestList:
    guests = GuestList()
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        data = KeptFile(path, bytes).read() or b""
        for phone, held in msgspec.json.decode(data, type=_File).passes.items():
            if held.seat:
                guests = guests.changed(held.seat, phone=phone)
    return guests
