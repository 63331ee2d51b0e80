"""What can be done at dinner."""

from dataclasses import dataclass

from game.dinner.state import Slot
from game.race import Race
from game.seats import Seat


@dataclass(frozen=True, slots=True)
class Call:
    """The master says which card the race was for.

    `ignored` are players whose slaps were left out of the race. An overrule offers them the card.
    """

    slot: Slot
    race: Race
    ignored: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Ask:
    """A call whose race may hold a stray press, so that the master has to decide.

    On blue, the master among the candidates stands for nobody: the trigger went unanswered.
    """

    slot: Slot
    race: Race
    candidates: tuple[Seat, ...]
    ignored: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Unanswered:
    """The master triggered a blue card, and nobody noticed."""

    slot: Slot
    ignored: tuple[Seat, ...] = ()


@dataclass(frozen=True, slots=True)
class Decide:
    """The master settles a doubt."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Overrule:
    """The master who called the last card takes its verdict back."""


@dataclass(frozen=True, slots=True)
class Replace:
    """A card does not suit the table."""

    slot: Slot


@dataclass(frozen=True, slots=True)
class HandOver:
    """The master offers the role."""


@dataclass(frozen=True, slots=True)
class Keep:
    """The master takes that offer back."""


@dataclass(frozen=True, slots=True)
class Accept:
    """The player who was named becomes master."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Leave:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Leaving:
    """These seats mean to leave once the race is over. Until then, they play as before."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Return:
    seat: Seat


@dataclass(frozen=True, slots=True)
class Join:
    """A newcomer sits down, with no points, and brings one more red card into the game."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Resign:
    """The master, or whoever was to name one, leaves the table. Anyone may take the role."""


Move = (
    Call | Ask | Unanswered | Decide | Overrule | Replace
    | HandOver | Keep | Accept | Leave | Leaving | Return | Join | Resign
)  # fmt: skip
