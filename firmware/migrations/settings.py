"""Old settings, wherever they were stored: a config, a preference, a save or a recording."""

from typing import Any, NamedTuple

import msgspec

from firmware.model.settings import Values
from firmware.modes.registry import GAMES


class Change(NamedTuple):
    old: object
    new: object


MOVED_DEFAULTS = {  # since version 1
    "gestures.count_seconds": Change(0.6, 1),
    "dinner.false_alarm_seconds": Change(8, 25),
    "dinner.overrule_seconds": Change(10, 30),
}
RETIRED_KEYS = {  # each with the value whose owner loses nothing
    "box.join_in_pause": True,
    "buttons.join_ms": 20,
    "dinner.allow_for_slips": True,
    "dinner.hold_to_leave": False,
}
RETIRED_VALUES = {
    "box.menu_seconds": Change(0, 45),
    "quiz.buzzers": Change("after_tap", "on_press"),
}
KEYS_IN_VERSION_1 = 52


def current_value(key: str, value: object) -> object:
    change = RETIRED_VALUES.get(key)
    typed = value.strip().lower() if isinstance(value, str) else value
    return change.new if change and typed == change.old else value


def without_retired(values: Values) -> dict[str, Any]:
    kept = (key for key in values if key not in RETIRED_KEYS)
    return {key: current_value(key, values[key]) for key in kept}


def retired_in(values: Values) -> dict[str, bool]:
    """Each setting that no longer does anything, and whether play is different for that."""
    found = {key: values[key] != now for key, now in RETIRED_KEYS.items() if key in values}
    return found | {key: True for key, now in without_retired(values).items() if now != values[key]}


def moved_defaults(config: Values) -> dict[str, Any]:
    """Today's value for each old default that the installer wrote, and nobody changed."""
    # The installer wrote out every key. A file that someone typed names only a few.
    is_installers = len(config.keys() - {"version"}) > KEYS_IN_VERSION_1 / 2
    return _moved(config) if config.get("version") == 1 and is_installers else {}


def current_values(values: Values, version: int) -> dict[str, Any]:
    """Settings that a box stored in full, by dotted key, in a file of this version."""
    moved = _moved(values) if version == 1 else {}
    moved.pop("gestures.count_seconds", None)  # a recording's taps were paced for the old count
    return without_retired(values) | moved


def current_game_settings(game: str, settings: Values, version: int) -> dict[str, Any]:
    """A game's own settings, in full, from a file of this version."""
    defaults: dict[str, Any] = msgspec.to_builtins(GAMES[game].settings())
    current = current_values(under(game, settings), version)
    return defaults | {key.removeprefix(f"{game}."): value for key, value in current.items()}


def resumed_settings(game: str, settings: Values) -> dict[str, Any]:
    """A saved game's row is never rewritten, so one database holds games of every version."""
    # Of the games, only dinner has had its defaults moved, and version 2 gave it this key.
    return current_game_settings(game, settings, version=2 if "fidget_slaps" in settings else 1)


def current_base(key: str, then: object, now: object, version: int) -> object:
    """What the config said under a preference. A change that an upgrade made is not an edit."""
    is_moved = version == 1 and MOVED_DEFAULTS.get(key) == (then, now)
    return now if is_moved else current_value(key, then)


def under(table: str, settings: Values) -> dict[str, object]:
    return {f"{table}.{name}": value for name, value in settings.items()}


def _moved(values: Values) -> dict[str, Any]:
    return {key: new for key, (old, new) in MOVED_DEFAULTS.items() if values.get(key) == old}
