"""Finds stored settings that no longer do anything. retired.json lists those already told."""

import logging
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

import msgspec

from firmware.base.errors import UserError
from firmware.base.kept import kept_json
from firmware.migrations.settings import retired_in, under
from firmware.model.settings import Values
from firmware.settings.config_file import written_in
from firmware.storage.archive import Archive
from firmware.storage.last_good import remembered_values
from firmware.storage.preferences import chosen_values
from firmware.storage.records import Unreadable

log = logging.getLogger(__name__)

FILE = "retired.json"


class _File(msgspec.Struct):
    version: Literal[1]
    told: list[str]


def untold_retired_keys(state_dir: Path, config: Path | None) -> tuple[str, ...]:
    """Logs each retired key once. Returns those of them for which the box plays differently."""
    sources = (_configured(state_dir, config), chosen_values(state_dir), _unfinished(state_dir))
    found = [retired_in(values) for values in sources]
    kept = kept_json(state_dir / FILE, _File)
    file = kept.read()
    told = file.told if file else []
    untold = sorted({key for keys in found for key in keys} - set(told))
    for key in untold:
        log.warning("%s, as it is set, does nothing in this release; see CHANGELOG.md", key)
    if untold:
        kept.keep(msgspec.json.encode(_File(1, told + untold)))
    return tuple(key for key in untold if any(keys.get(key) for keys in found))


def _configured(state_dir: Path, config: Path | None) -> Values:
    with suppress(UserError, ValueError, RecursionError):
        return remembered_values(state_dir) | written_in(config)
    return remembered_values(state_dir)


def _unfinished(state_dir: Path) -> Values:
    with suppress(OSError, Unreadable), closing(Archive(state_dir, recent=True)) as archive:
        for record in archive.latest(1):
            if not (entry := record.entry()).standing.over:
                return under(entry.setup.game, entry.setup.settings)
    return {}
