"""For each game: which gesture means which move, and how each event looks and sounds."""

from firmware.modes.dinner.mode import Dinner
from firmware.modes.dragon.mode import Dragon
from firmware.modes.mode import AnyMode
from firmware.modes.quiz import Quiz
from firmware.modes.reflex import Reflex

GAMES: dict[str, type[AnyMode]] = {mode.name: mode for mode in (Dinner, Dragon, Quiz, Reflex)}
"""In the order in which the lobby offers them."""
