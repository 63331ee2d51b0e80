"""Changes settings in a config file, keeping its comments, its line endings and its order."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from firmware.settings.values import VERSION, flatten, meant_by

BOM = "\ufeff"


def settings_in(text: str) -> dict[str, object]:
    return meant_by(flatten(_parsed(text).unwrap()))


def with_settings(text: str, wanted: Mapping[str, object]) -> str:
    """An old file that must change moves to today's version, so no value is read as another."""
    settings = settings_in(text)
    if wanted.items() <= settings.items():
        return text
    document = _parsed(text)
    written = flatten(document.unwrap())
    version = {"version": VERSION} if "version" in written else {}
    for key, value in {**version, **settings, **wanted}.items():
        if written.get(key) != value:
            _set(document, key, value)
    start = BOM if text.startswith(BOM) else ""
    newline = "\r\n" if "\r\n" in text else "\n"
    return start + document.as_string().replace("\n", newline)


def _parsed(text: str) -> tomlkit.TOMLDocument:
    return tomlkit.parse(text.removeprefix(BOM).replace("\r\n", "\n").replace("\r", "\n"))


def _set(table: Any, key: str, value: object) -> None:
    """The box reads a name in any case, so the file's own spelling is the one to change."""
    name, _, inner_key = key.partition(".")
    name = next((typed for typed in table if typed.lower() == name), name)
    if not inner_key:
        table[name] = value
    elif name in table:
        _set(table[name], inner_key, value)
    else:
        table[name] = {inner_key: value}
