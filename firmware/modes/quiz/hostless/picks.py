"""Which choice each slap was meant for, from its stamp alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from firmware.base.clock import ms, seconds
from firmware.model.edges import Press, moment_of
from game.seats import Seat

LONGEST_FLURRY_NS = seconds(2)  # drumming for longer is more than one slap
REACTION_NS = ms(500)  # a slap so soon after a choice begins was set off by the one before

Pick = int | Literal["several", "unsure"]
"""A choice's place in the reading, from 0, unless there were more or the box cannot tell."""


class Stretch(NamedTuple):
    """It lasts until the next one starts."""

    start_ns: int
    reading: int  # a question that is repeated has several
    choice: int | None  # None while no choice is on offer
    said_ns: int | None = None  # when the words of its choice ended


class Slap(NamedTuple):
    press: Press
    reading: int
    choices: frozenset[int | None]  # more than one if its time is known too roughly


class Picks:
    """For one question. A seat's slaps in a later reading replace those in an earlier one."""

    def __init__(self, flurry_ns: int) -> None:
        self.early: set[Seat] = set()  # who slapped before any choice
        self.incomplete = False  # presses may have gone unseen
        self._flurry_ns = flurry_ns
        self._stretches = [Stretch(0, 0, None)]
        self._slaps: dict[Seat, list[Slap]] = defaultdict(list)
        self._flurries: dict[Seat, tuple[int, int]] = {}  # the first press, and the latest

    @property
    def opened_ns(self) -> int | None:
        return next((each.start_ns for each in self._stretches if each.choice is not None), None)

    def withdraw_choices(self, now: int) -> None:
        self._stretches.append(Stretch(now, self._stretches[-1].reading + 1, None))

    def offer(self, choice: int, now: int) -> None:
        self._stretches.append(Stretch(now, self._stretches[-1].reading, choice))

    def finish_saying(self, now: int) -> None:
        if self._stretches[-1].choice is not None and self.said_ns is None:
            self._stretches[-1] = self._stretches[-1]._replace(said_ns=now)

    @property
    def said_ns(self) -> int | None:
        """When the words of the choice on offer ended."""
        return self._stretches[-1].said_ns

    def add(self, press: Press) -> bool:
        """Whether it is its seat's first slap on a choice in that reading."""
        if self._continues_a_flurry(press):
            return False
        touched = self._stretches[
            self._index_at(moment_of(press)) : self._index_at(press.time_ns) + 1
        ]
        choices = frozenset(each.choice for each in touched)
        if choices == {None}:
            self.early.add(press.button)
            return False
        reading = touched[-1].reading
        earlier = [each for each in self._slaps[press.button] if each.reading == reading]
        self._slaps[press.button] = [*earlier, Slap(press, reading, choices)]
        return not earlier

    def of(self, seat: Seat) -> Pick | None:
        slaps = self._slaps[seat]
        sure = {choice for each in slaps if len(each.choices) == 1 for choice in each.choices}
        if len(sure) > 1:
            return "several"
        if sure and all(None in each.choices or sure <= each.choices for each in slaps):
            return sure.pop()
        return "unsure" if slaps else None

    def has_slapped(self, seat: Seat) -> bool:
        return bool(self._slaps[seat])

    def undecided(self, seats: Iterable[Seat]) -> list[Seat]:
        """Those who have not slapped in this reading, and so may still pick or pick again."""
        reading = self._stretches[-1].reading
        return [
            seat for seat in seats if all(each.reading != reading for each in self._slaps[seat])
        ]

    def delay_ns(self, seat: Seat) -> int:
        """From the words that set a seat's slap off, or 0 if it did not wait for their end."""
        if not self.has_slapped(seat):
            return 0
        moment = moment_of(self.press_of(seat))
        said_ns = self._stretches[self._index_at(moment - REACTION_NS)].said_ns
        return 0 if said_ns is None else max(0, moment - said_ns)

    def press_of(self, seat: Seat) -> Press:
        return self._slaps[seat][0].press

    def lead_up(self, seat: Seat) -> tuple[int, int]:
        """From the first choice of the reading that a seat slapped in, until its slap."""
        slap = self._slaps[seat][0]
        reading = (each for each in self._stretches if each.reading == slap.reading)
        offers = (each.start_ns for each in reading if each.choice is not None)
        return next(offers, slap.press.time_ns), slap.press.time_ns

    def speaker_for(self, team: Iterable[Seat]) -> Seat | None:
        """The first to slap the choice that most of a team did, or else one who slapped several."""
        picks = {seat: self.of(seat) for seat in team}
        sure = [seat for seat, pick in picks.items() if isinstance(pick, int)]
        if not sure:
            return next((seat for seat, pick in picks.items() if pick == "several"), None)
        votes = Counter(picks[seat] for seat in sure)
        return min(sure, key=lambda seat: (-votes[picks[seat]], self.press_of(seat).time_ns))

    def _index_at(self, moment: int) -> int:
        return sum(each.start_ns <= moment for each in self._stretches[1:])

    def _continues_a_flurry(self, press: Press) -> bool:
        """The second half of a double slap belongs with the first, even on the next choice."""
        seat, moment = press.button, moment_of(press)
        if seat in self._flurries:
            first_ns, latest_ns = self._flurries[seat]
            if moment - latest_ns < self._flurry_ns and moment - first_ns < LONGEST_FLURRY_NS:
                self._flurries[seat] = first_ns, moment
                return True
        self._flurries[seat] = moment, moment
        return False
