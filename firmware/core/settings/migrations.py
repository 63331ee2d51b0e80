"""Settings that an earlier release stored, as today's box takes them."""

from typing import Any

from firmware.core.settings.format_1 import OLD_DEFAULTS, as_played_today
from firmware.model.settings import Values


def current_values(values: Values, version: int) -> dict[str, Any]:
    """All of a box's settings, by dotted key, from a file of this version."""
    old_defaults = OLD_DEFAULTS.items() if version == 1 else ()
    return dict(setting for setting in values.items() if setting not in old_defaults)


def current_game_settings(game: str, settings: Values, version: int) -> dict[str, Any]:
    """A game's own settings, in full, from a file of this version."""
    return as_played_today(game, settings) if version == 1 else dict(settings)
