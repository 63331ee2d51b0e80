"""Keeps out of a recording whatever its owner typed, since a recording is sent to strangers.

Only words that ship with the box are let through, so a new setting is private from the start.
Notes are handled as plain data, which leaves an older recording in its own format.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from firmware.migrations.settings import RETIRED_VALUES
from firmware.modes.registry import GAMES
from firmware.settings.sections import SECTIONS

PRIVATE = "private"
NAMES = "box.names"
ACTION = re.compile(r"[a-z][a-z0-9_]*(\.[a-z0-9_]+)*")


def without_private_text(note: dict[str, Any]) -> dict[str, Any]:
    match note["dodobox"]:
        case "start":
            return note | {
                "setup": _setup(note["setup"]),
                "moves": [_step(step) for step in note["moves"]],
                "settings": _reworded(note["settings"] | {NAMES: []}, _setting),
            }
        case "order":
            return note | {"order": _order(note["order"])}
    return note


def _setup(setup: dict[str, Any]) -> dict[str, Any]:
    """Cards and questions from a file keep their number and shape, which is all the rules use."""
    settings = _reworded(setup["settings"], _setting)
    if PRIVATE not in settings.values():
        return setup | {"settings": settings}
    numbers: dict[str, int] = {}

    def numbered(text: str) -> str:
        return text and f"text {numbers.setdefault(text, len(numbers) + 1)}"

    return setup | {"settings": settings, "kit": _reworded(setup.get("kit"), numbered)}


def _step(step: dict[str, Any]) -> dict[str, Any]:
    guest = step.get("taken_out")
    return step | {"taken_out": {"seat": guest["seat"]}} if guest else step


def _order(order: dict[str, Any]) -> dict[str, Any]:
    match order:
        case {"action": action} if not ACTION.fullmatch(action):
            return order | {"action": PRIVATE}
        case {"key": key, "value": value}:
            is_known = key.partition(".")[0] in SECTIONS and ACTION.fullmatch(key)
            value = [] if key == NAMES else _reworded(value, _setting)
            return order | {"key": key if is_known else PRIVATE, "value": value}
    return order


def _setting(text: str) -> str:
    return text if text.strip().lower() in _own_words() and "/" not in text else PRIVATE


@cache
def _own_words() -> set[object]:
    """The values of settings that the box itself offers."""
    words: set[object] = {change.old for change in RETIRED_VALUES.values()}
    for section in SECTIONS.values():
        for field in msgspec.structs.fields(section):
            kind = inspect.type_info(field.type)
            words.update(kind.values if isinstance(kind, inspect.LiteralType) else [field.default])
    words.update(value for game in GAMES.values() for dial in game.dials for value in dial.values)
    return words


def _reworded(data: Any, reword: Callable[[str], str]) -> Any:
    match data:
        case str():
            return reword(data)
        case dict():
            return {key: _reworded(value, reword) for key, value in data.items()}
        case list() | tuple():
            return [_reworded(item, reword) for item in data]
    return data
