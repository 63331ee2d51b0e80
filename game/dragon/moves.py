"""What can be done in the dragon's den. A position in a frieze counts from 0, on the left."""

from dataclasses import dataclass

from game.dragon.state import Kind, Tile
from game.seats import Seat


@dataclass(frozen=True, slots=True)
class StartSearch:
    """The sand is turned. During a search, it starts that search again."""


@dataclass(frozen=True, slots=True)
class EndSearch:
    """The sand has run out, or the lookout has seen enough."""


@dataclass(frozen=True, slots=True)
class ClaimMonocle:
    """A searcher says that they have it. Said again, they do not."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Mistake:
    """One wrong or missing tile on a seat's frieze."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class ConfirmCheck:
    """Every mistake has been counted."""


@dataclass(frozen=True, slots=True)
class Insert:
    """A player slips their new card into their frieze."""

    seat: Seat
    position: int


@dataclass(frozen=True, slots=True)
class Draw:
    kind: Kind


@dataclass(frozen=True, slots=True)
class Grab:
    """On screen, a searcher takes a torch or the monocle."""

    seat: Seat
    tile: Tile


@dataclass(frozen=True, slots=True)
class Coin:
    """On screen, a searcher puts a coin on their own character or the lookout's."""

    seat: Seat
    tile: Tile
    onto: Seat


@dataclass(frozen=True, slots=True)
class Place:
    """On screen, a searcher puts a tile on a card. One that lay there goes back."""

    seat: Seat
    tile: Tile
    onto: Seat
    position: int


@dataclass(frozen=True, slots=True)
class Lift:
    """On screen, a searcher puts a tile back in the hoard."""

    seat: Seat
    off: Seat
    position: int


Rummage = Grab | Coin | Place | Lift
ForARow = ClaimMonocle | Mistake | Insert | Rummage
Move = StartSearch | EndSearch | ClaimMonocle | Mistake | ConfirmCheck | Insert | Draw | Rummage
