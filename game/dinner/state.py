"""What lies on the dinner table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from game.race import Race
from game.seats import Seat

Slot = int
"""Where a card lies face up: 1 and 2 are blue, 3 is red."""

BLUE_SLOTS = (1, 2)
RED_SLOT = 3
SLOTS = (*BLUE_SLOTS, RED_SLOT)
TARGET = 3


def blue_cards_needed(players: int) -> int:
    """Everyone can stand one short of winning, each red card buys one more blue, and one wins."""
    return TARGET * players + 1


@dataclass(frozen=True, slots=True)
class Options:
    """How many cards the deck has, and which are to come after all the others, in this order."""

    blue: int = 33
    red: int = 17
    held_back: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Card:
    colour: Literal["blue", "red"]
    index: int  # among the deck's cards of that colour


@dataclass(frozen=True, slots=True)
class Doubt:
    slot: Slot
    race: Race
    candidates: tuple[Seat, ...]
    ignored: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Appeal:
    """The last verdict, for as long as it can be overruled."""

    before: State
    slot: Slot
    race: Race
    taker: Seat
    ignored: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    seats: tuple[Seat, ...]
    master: Seat | None  # None while one is being named
    cards: tuple[Card | None, ...]  # face up, by slot
    blue_pile: tuple[Card, ...]
    red_pile: tuple[Card, ...]
    red_box: tuple[Card, ...]  # the red cards that this game does not use
    held_back: tuple[Card, ...] = ()  # as in the options
    taken: tuple[tuple[Seat, Card], ...] = ()
    unanswered: tuple[int, ...] = (0, 0, 0)  # by slot
    away: frozenset[Seat] = frozenset()
    leaving: frozenset[Seat] = frozenset()  # once the race is over
    red_barred: bool = False
    namer: Seat | None = None  # who names the next master
    outgoing: Seat | None = None  # who cannot be named
    doubt: Doubt | None = None
    appeal: Appeal | None = None

    @property
    def players(self) -> tuple[Seat, ...]:
        """Those who can answer: at the table, and not the master."""
        return tuple(seat for seat in self.seats if seat != self.master and seat not in self.away)

    @property
    def handing_over(self) -> Seat | None:
        """The master who has offered the role, and may still keep it."""
        return self.namer if self.namer == self.outgoing else None

    @property
    def scores(self) -> dict[Seat, int]:
        scores = dict.fromkeys(self.seats, 0)
        for seat, card in self.taken:
            scores[seat] += 1 if card.colour == "blue" else -1
        return scores

    @property
    def winner(self) -> Seat | None:
        return next((seat for seat, score in self.scores.items() if score >= TARGET), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    master: Seat | None
    namer: Seat | None
    cards: tuple[Card | None, ...]
    scores: dict[Seat, int]
    away: tuple[Seat, ...]
    red_barred: bool
    candidates: tuple[Seat, ...]  # in a doubt
    winner: Seat | None
    unanswered: tuple[int, ...] | None  # for the master alone
