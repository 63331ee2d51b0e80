"""What a screen asks for next. It names the place by value, and the evening takes it there."""

from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct

from firmware.model.page import Configure, Free
from game.seats import Seat


class Go(Enum):
    PAUSE = auto()
    MENU = auto()
    BACK = auto()  # to the game, or else to the lobby
    LOBBY = auto()  # leaving the game
    LEFT_GAME = auto()  # to take it up again
    OFF = auto()


class StartGame(Struct, frozen=True):
    game: str
    seats: tuple[Seat, ...]
    changes: Mapping[str, object]  # to its settings


Request = Go | StartGame | Configure | Free
