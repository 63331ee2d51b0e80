"""What the umpire remembers, and what it is shown. Times are playing time unless called stamps."""

from collections.abc import Collection, Mapping
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.dinner.umpire.fidgets import Fidgets
from firmware.modes.dinner.umpire.slips import COPY_NS, Slap
from firmware.presses.silences import Silences
from game import Race, dinner
from game.dinner.state import Slot
from game.seats import Seat


class Deadline(Enum):
    LAPSE = auto()  # of a race that nobody calls
    REVIVAL = auto()  # of that race, by a master who insists
    RED = auto()  # for the sleepers, after a red call
    PHOTO_FINISH = auto()  # for the last of them
    UNANSWERED = auto()  # until then, another unanswered call is for the same trigger
    CLAIM = auto()  # for a restless master to confirm a third unanswered call
    STRAGGLERS = auto()  # until then, presses belong to the last verdict
    OVERRULE = auto()
    OVERRULE_AFTER_SPEECH = auto()
    DEPARTURE = auto()  # of those who waited for the race to end


class Table(Struct, frozen=True):
    """All that a step may look at."""

    state: dinner.State
    settings: DinnerSettings
    now: int  # in playing time, which stands still in a pause
    stamp_ns: int  # the same moment, by the clock that stamps presses
    bots: Collection[Seat]
    faults: Collection[Seat]
    faulted_at: Mapping[Seat, int]  # stamps
    silences: Silences

    @property
    def can_ask(self) -> bool:
        """A bot has seen no more of a slip than the box has."""
        return self.state.master not in self.bots


class OpenRace(Struct, frozen=True):
    """The race that nobody has heard of yet, from its first slap until a call settles it."""

    slaps: tuple[Slap, ...] = ()
    ignored: tuple[Slap, ...] = ()  # by the house rule
    lost_ns: int | None = None  # the stamp from which edges may have been lost
    uncertain_until: int = 0  # the latest that an answer with an uncertain time can have been
    recalled: bool = False  # by an undo


class Umpire(Struct, frozen=True):
    fidgets: Fidgets
    deadlines: Mapping[Deadline, int] = {}
    open: OpenRace = OpenRace()
    dismissed: OpenRace = OpenRace()  # by a hold, which may yet turn out to be a lean
    lapsed: OpenRace = OpenRace()
    called_since_lapse: bool = False
    restarted: bool = False  # and no card has been called since
    claimed: Slot | None = None
    silent_for: Mapping[Seat, int] = {}  # in cards
    returned_at: Mapping[Seat, int] = {}  # stamps, since the last verdict
    leaving: frozenset[Seat] = frozenset()  # as soon as that gives nothing away
    handing_over: Seat | None = None
    telling_verdict: bool = False
    before_undo: "Umpire | None" = None  # what a redo goes back to

    @property
    def race(self) -> Race:
        return Race(tuple(slap.answer for slap in self.open.slaps), self.open.lost_ns)

    @property
    def red_called(self) -> bool:
        return Deadline.RED in self.deadlines

    @property
    def ignores_presses(self) -> bool:
        return Deadline.STRAGGLERS in self.deadlines

    @property
    def hears_appeals(self) -> bool:
        windows = {Deadline.OVERRULE, Deadline.OVERRULE_AFTER_SPEECH}
        return self.telling_verdict or not windows.isdisjoint(self.deadlines)

    @property
    def claim(self) -> Slot | None:
        """The card that the master's hold would take."""
        return self.claimed if Deadline.CLAIM in self.deadlines and not self.open.slaps else None

    def is_alone(self, seat: Seat) -> bool:
        seen_whole = self.open.lost_ns is None
        return seen_whole and not self.red_called and set(self.race.order) <= {seat}

    def others_are_answering(self, seat: Seat, since: int) -> bool:
        others = (slap for slap in self.open.slaps if slap.answer.seat != seat)
        return any(slap.at_ns > since - COPY_NS for slap in others)

    def until(self, deadline: Deadline, at: int) -> "Umpire":
        return replace(self, deadlines={**self.deadlines, deadline: at})

    def without(self, *deadlines: Deadline) -> "Umpire":
        rest = {each: at for each, at in self.deadlines.items() if each not in deadlines}
        return replace(self, deadlines=rest)
