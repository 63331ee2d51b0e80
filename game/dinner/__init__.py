"""Dinner: answer the cues that the master slips into a meal. For 4 to 10 players."""

from game.dinner.events import (
    Doubted,
    Event,
    Joined,
    Left,
    Naming,
    NewMaster,
    Noted,
    Overruled,
    Returned,
    Turned,
    Verdict,
    Won,
)
from game.dinner.moves import (
    Accept,
    Ask,
    Call,
    Decide,
    HandOver,
    Join,
    Keep,
    Leave,
    Leaving,
    Move,
    Overrule,
    Replace,
    Resign,
    Return,
    Unanswered,
)
from game.dinner.rules import PLAYERS, apply, legal_moves, setup, view
from game.dinner.state import Card, Options, State, View

__all__ = [
    "PLAYERS", "setup", "apply", "legal_moves", "view",
    "Options", "State", "View", "Card",
    "Move", "Call", "Ask", "Unanswered", "Decide", "Overrule", "Replace",
    "HandOver", "Keep", "Accept", "Leave", "Leaving", "Return", "Join", "Resign",
    "Event", "Verdict", "Doubted", "Noted", "Overruled", "Turned",
    "Naming", "NewMaster", "Left", "Returned", "Joined", "Won",
]  # fmt: skip
