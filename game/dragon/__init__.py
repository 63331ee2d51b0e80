"""Dragon: loot his hoard together without waking him. For 2 to 10 players, in three rounds."""

from game.dragon.dreams import DREAMS, NIGHTMARES
from game.dragon.events import (
    BubbleMoved,
    Dreamt,
    Ended,
    Event,
    MonocleClaimed,
    NewRound,
    SearchEnded,
    SearchStarted,
)
from game.dragon.moves import (
    ClaimMonocle,
    Coin,
    ConfirmCheck,
    Draw,
    EndSearch,
    Grab,
    Insert,
    Lift,
    Mistake,
    Move,
    Place,
    StartSearch,
)
from game.dragon.rules import PLAYERS, apply, legal_moves, setup
from game.dragon.state import Options, State
from game.dragon.views import View, view

__all__ = [
    "PLAYERS", "setup", "apply", "legal_moves", "view",
    "Options", "State", "View", "DREAMS", "NIGHTMARES",
    "Move", "StartSearch", "EndSearch", "ClaimMonocle", "Mistake", "ConfirmCheck",
    "Insert", "Draw", "Grab", "Coin", "Place", "Lift",
    "Event", "SearchStarted", "SearchEnded", "MonocleClaimed", "BubbleMoved",
    "NewRound", "Dreamt", "Ended",
]  # fmt: skip
