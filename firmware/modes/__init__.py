"""For each game: which gesture means which move, and how each event looks and sounds."""

from pkgutil import resolve_name

from firmware.modes.mode import AnyMode

# One line a game, in the order in which the lobby offers them.
_MODES = (
    "firmware.modes.dinner.mode:Dinner",
    "firmware.modes.dragon.mode:Dragon",
    "firmware.modes.quiz:Quiz",
    "firmware.modes.reflex:Reflex",
)

GAMES: dict[str, type[AnyMode]] = {mode.name: mode for mode in map(resolve_name, _MODES)}
