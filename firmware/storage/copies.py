"""A spare copy of each game, in a file of its own.

So a copy costs the same however many games there are, and damage to one touches no other. gzip
checks every byte that it reads back, which SQLite does not.
"""

import gzip
import os
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from firmware.base.files import set_aside, write_whole
from firmware.base.priority import PRIORITY
from firmware.storage.records import Record, Unreadable

FOLDER = "copies"
_NAME = re.compile(r"game-(\d+)\.json\.gz")


class _File(msgspec.Struct):
    version: Literal[1, 3]  # it has been the database's since 3
    game: Record


class Copies:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / FOLDER
        self._last_written: bytes | None = None  # known to be sound, and slow to decode

    def numbers(self) -> set[int]:
        names = (_NAME.fullmatch(path.name) for path in self._folder.glob("game-*"))
        return {int(name[1]) for name in names if name}

    def has(self, number: int) -> bool:
        return os.path.lexists(self._path(number))

    def read(self, number: int) -> Record | None:
        """None if it is missing or damaged."""
        with suppress(OSError, Unreadable):
            return self._load(number)
        return None

    def write(self, record: Record) -> None:
        try:
            if self._path(record.number).read_bytes() != self._last_written:
                self._load(record.number)
        except FileNotFoundError:
            pass
        except Unreadable:
            self.set_aside(record.number)
        PRIORITY.give_way()
        data = gzip.compress(msgspec.json.encode(_File(3, record)), compresslevel=1)
        write_whole(self._path(record.number), data)
        self._last_written = data

    def set_aside(self, number: int) -> None:
        with suppress(FileNotFoundError):
            set_aside(self._path(number))

    def _load(self, number: int) -> Record:
        data = self._path(number).read_bytes()
        try:
            record = msgspec.json.decode(gzip.decompress(data), type=_File).game
        except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
            raise Unreadable(str(error)) from error
        return msgspec.structs.replace(record, number=number)

    def _path(self, number: int) -> Path:
        return self._folder / f"game-{number}.json.gz"
