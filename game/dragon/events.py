"""What can happen in the dragon's den."""

from dataclasses import dataclass
from typing import Literal

from game.dragon.state import Kind
from game.seats import Seat


@dataclass(frozen=True, slots=True)
class SearchStarted:
    pass


@dataclass(frozen=True, slots=True)
class SearchEnded:
    pass


@dataclass(frozen=True, slots=True)
class MonocleClaimed:
    seat: Seat | None  # None withdraws the claim


@dataclass(frozen=True, slots=True)
class BubbleMoved:
    """`steps` is what the cause asked for. The track may have been too short for all of them."""

    to: int
    steps: int
    cause: Literal["mistake", "monocle", "nightmare"]


@dataclass(frozen=True, slots=True)
class NewRound:
    round: int
    lookout: Seat


@dataclass(frozen=True, slots=True)
class Dreamt:
    kind: Kind
    card: str


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Literal["won", "lost"]


Event = SearchStarted | SearchEnded | MonocleClaimed | BubbleMoved | NewRound | Dreamt | Ended
