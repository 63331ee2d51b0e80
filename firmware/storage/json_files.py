"""Reads the small files that the box can do without. Each gives None if it cannot be read."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from firmware.base.files import set_aside

log = logging.getLogger(__name__)

File = TypeVar("File")
DAMAGE = (msgspec.DecodeError, UnicodeDecodeError)


def peek(path: Path, kind: type[File]) -> File | None:
    with suppress(OSError, *DAMAGE):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def read_or_set_aside(path: Path, kind: type[File]) -> File | None:
    with suppress(OSError):
        try:
            return msgspec.json.decode(path.read_bytes(), type=kind)
        except DAMAGE:
            log.warning("cannot read %s; it is kept as %s", path, set_aside(path).name)
    return None
