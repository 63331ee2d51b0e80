"""What lies around the dragon."""

from dataclasses import dataclass, replace
from typing import Literal

from game.seats import Seat, left_of

Tile = int
"""An object's card and its tile share a number."""

OBJECTS = range(44)
TORCHES = range(44, 49)
COINS = range(49, 64)
MONOCLE = 64
TILES = range(65)
ROUNDS = 3
MOST_ROWS = 5

Level = Literal["easy", "normal", "hard"]
Hoard = Literal["own", "printed", "screen"]
Kind = Literal["dream", "nightmare"]
Phase = Literal["ready", "search", "check", "insert", "dream", "over"]


@dataclass(frozen=True, slots=True)
class Options:
    """With its "own" hoard a table has its own cards too, and these friezes only count them.

    With a "printed" one the friezes are real. On "screen" the tiles are as well.
    """

    level: Level = "normal"
    scales: int = 8
    hoard: Hoard = "own"


@dataclass(frozen=True, slots=True)
class Chair:
    """A row's part of the table. It stays where it is when the players move."""

    seat: Seat
    frieze: tuple[Tile, ...]  # from its owner's left to their right
    drawn: Tile | None = None  # a card that only this player has seen
    tiles: tuple[Tile | None, ...] = ()  # on the frieze's cards
    holds: tuple[Tile, ...] = ()  # a torch, the monocle
    coins: tuple[Tile, ...] = ()
    mistakes: int = 0

    def cleared(self) -> "Chair":
        return Chair(self.seat, self.frieze)


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    options: Options
    seed: int
    chairs: tuple[Chair, ...]
    lookout: Seat
    pile: tuple[Tile, ...]
    dreams: tuple[str, ...]  # the dreams and nightmares still to draw
    pairs: tuple[tuple[Seat, Seat], ...] = ()  # neighbours whose row is known by the first's seat
    phase: Phase = "ready"
    round: int = 1
    bubble: int = 0
    effects: tuple[str, ...] = ()  # drawn for this round
    shakes: int = 0
    moved_left: bool = False
    outcome: Literal["won", "lost"] | None = None

    @property
    def seats(self) -> tuple[Seat, ...]:
        """One for each row."""
        return tuple(chair.seat for chair in self.chairs)

    @property
    def players(self) -> tuple[Seat, ...]:
        return tuple(seat for row in self.seats for seat in self.team(row))

    @property
    def searchers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat != self.lookout)

    @property
    def monocle_holder(self) -> Seat | None:
        return next((chair.seat for chair in self.chairs if MONOCLE in chair.holds), None)

    def team(self, seat: Seat) -> tuple[Seat, ...]:
        """The one or two seats that play this seat's row."""
        for pair in self.pairs:
            if seat in pair:
                return pair
        return (seat,)

    def row_of(self, seat: Seat) -> Seat:
        return self.team(seat)[0]

    def chair(self, seat: Seat) -> Chair:
        return self.chairs[self.seats.index(self.row_of(seat))]

    def seat_now(self, first_seat: Seat) -> Seat:
        """Where the player who began the game at a seat is sitting."""
        return left_of(first_seat, self.players) if self.moved_left else first_seat


def with_chair(state: State, chair: Chair) -> State:
    chairs = tuple(chair if old.seat == chair.seat else old for old in state.chairs)
    return replace(state, chairs=chairs)
