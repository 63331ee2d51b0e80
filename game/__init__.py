"""The rules engine: pure, seeded, and the same for every game. docs/api.md is its manual."""

from game import dinner, dragon, quiz, reflex
from game.match import Match
from game.race import Answer, Race, race_of
from game.rules import IllegalMove, Rules

__all__ = [
    "Answer",
    "IllegalMove",
    "Match",
    "Race",
    "Rules",
    "dinner",
    "dragon",
    "quiz",
    "race_of",
    "reflex",
]
