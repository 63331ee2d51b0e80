"""The race that nobody has heard of yet, from its first slap until a call settles it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from firmware.base.clock import ms, seconds
from firmware.base.timers import Timers
from firmware.model.edges import Press
from firmware.modes.dinner.fidgets import Fidgets
from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.dinner.slips import (
    BLUE_GAP_NS,
    COPY_NS,
    Reading,
    Slap,
    may_be_unanswered,
    read_blue,
    read_red,
)
from firmware.modes.framework.races import answer
from game import Race
from game.dinner.state import RED_SLOT, Slot
from game.seats import Seat

PHOTO_FINISH_NS = ms(20)  # before the last sleeper is named, in case they too have just pressed
REVIVE_NS = seconds(60)  # after a race has lapsed, for a master who insists on it
GONE_AFTER_CARDS = 2  # a player who has not slapped for so many may have left without a word


class Umpire:
    def __init__(
        self,
        settings: DinnerSettings,
        timers: Timers,
        players: Callable[[], tuple[Seat, ...]],
        settle_red: Callable[[Reading], None],
    ) -> None:
        self.fidgets = Fidgets(settings.fidget_slaps)
        self._settings = settings
        self._timers = timers
        self._players = players
        self._settle_red = settle_red
        self._slaps: list[Slap] = []
        self._lost_ns: int | None = None
        self._latest_ns = 0  # that an answer with an uncertain time can have been
        self._judged: tuple[Race, list[Slap]] = (Race(), [])  # for an undo
        self._before_undo: list[Slap] = []  # for a redo
        self._recalled = False
        self._false_alarm: list[Slap] = []
        self._lapsed: list[Slap] = []
        self._called_in_vain = False  # since that race lapsed
        self._impatient: dict[Seat, Slap] = {}  # the first slap of each who then slapped on
        self._silent_for: Counter[Seat] = Counter()  # in cards

    @property
    def race(self) -> Race:
        return Race(tuple(slap.answer for slap in self._slaps), self._lost_ns)

    @property
    def red_called(self) -> bool:
        return "red" in self._timers

    def is_alone(self, seat: Seat) -> bool:
        return not self.red_called and set(self.race.order) <= {seat}

    def others_are_answering(self, seat: Seat, lately_ns: int) -> bool:
        since_ns = self._timers.elapsed_ns - lately_ns - COPY_NS
        return any(slap.answer.seat != seat and slap.at_ns > since_ns for slap in self._slaps)

    def may_have_gone(self, seat: Seat) -> bool:
        return self._silent_for[seat] >= GONE_AFTER_CARDS

    # While the race is open

    def slap(self, press: Press, *, by_bot: bool = False) -> None:
        seat, now = press.button, self._timers.elapsed_ns
        self._silent_for[seat] = 0
        if not by_bot and self.fidgets.catches(seat, now):
            own = [slap for slap in self._slaps if slap.answer.seat == seat]
            self._impatient.pop(seat, None)
            if own and len(own) + 1 == self.fidgets.count(seat):  # all three were in this race
                self._impatient[seat] = own[0]
            self._slaps = [slap for slap in self._slaps if slap.answer.seat != seat]
        else:
            self._slaps.append(Slap(answer(press), now))
            self._latest_ns = max(self._latest_ns, press.time_ns if press.early_ns else 0)
            self.keep_open()
            self._watch_sleepers()

    def edges_lost(self, since_ns: int) -> None:
        if self._lost_ns is None:
            self._lost_ns = since_ns
        self.keep_open()

    def keep_open(self, patience: float = 1) -> None:
        if self.race != Race() and not self.red_called:
            length_ns = seconds(patience * self._settings.false_alarm_seconds)
            self._timers.start("alarm", length_ns, self._lapse)

    def suspend(self) -> None:
        """The race waits, uncalled, until it is kept open again or dropped."""
        self._timers.cancel("alarm", "red", "photo finish")

    def drop(self) -> None:
        self._slaps, self._before_undo, self._lost_ns = [], [], None
        self._impatient, self._recalled = {}, False
        self.suspend()

    def _lapse(self) -> None:
        if len(self.race.order) > 1:
            self.fidgets.forgive(self.race.order)
            self._lapsed, self._called_in_vain = self._slaps, False
            self._timers.start("lapsed", REVIVE_NS)
        self.drop()

    def false_alarm(self) -> None:
        self.fidgets.forgive(self.race.order)
        self._false_alarm = self._slaps
        self.drop()

    def no_false_alarm(self) -> None:
        """The master was only leaning on their button."""
        self._slaps, self._false_alarm = self._false_alarm + self._slaps, []
        self.keep_open()

    # The call

    def hear_call(self) -> None:
        """One call after a race has lapsed may be for a new trigger. A second is for that race."""
        if "lapsed" in self._timers and not self._slaps:
            if self._called_in_vain:
                self._slaps, self._lapsed = self._lapsed, []
            self._called_in_vain = True

    def call_red(self) -> None:
        if not self.red_called:
            self._timers.cancel("alarm")
            self._timers.start("red", seconds(self._settings.red_seconds), self._close_red)
            self._watch_sleepers()

    def take(self, slot: Slot) -> Reading:
        """Ends the race, and says what it was if it was for this card."""
        players, now = self._players(), self._timers.elapsed_ns
        slaps = [slap for slap in self._slaps if slap.answer.seat in players]
        read = read_red if slot == RED_SLOT else read_blue
        race, suspects, _ = read(slaps, players)
        if slaps and (firsts := [s for seat, s in self._impatient.items() if seat in players]):
            other = read(sorted(slaps + firsts, key=lambda slap: slap.at_ns), players).race
            suspects |= set(other.last(players) if slot == RED_SLOT else other.first(players))
        reading = Reading(replace(race, lost_ns=self._lost_ns), suspects)
        if slot != RED_SLOT and not self._recalled and may_be_unanswered(slaps, now):
            reading = reading._replace(maybe_nobody=True)
        if reading.race.answers:
            self._judged = (reading.race, self._slaps)
            self.fidgets.forgive(reading.race.order)
        self.drop()
        return reading

    def card_taken(self, race: Race) -> set[Seat]:
        """Returns who fidgeted for it."""
        self._silent_for.update(set(self._players()) - set(race.order))
        return self.fidgets.after_verdict()

    def vouch_for(self, seat: Seat) -> None:
        """The master has chosen them, so they are at the table."""
        self._silent_for[seat] = 0

    def settled(self) -> None:
        """A race has been judged. If that was a redo, the one that the undo broke into is back."""
        self._slaps, self._before_undo, self._lost_ns = self._before_undo, [], None
        self.keep_open()

    def recall(self, race: Race) -> None:
        """Opens the race of a call that was undone, with any seat that has slapped since."""
        judged, slaps = self._judged
        if race.order != judged.order or not slaps:  # from before a power cut, or an older card
            slaps = [Slap(each, each.time_ns) for each in race.answers]
        if not slaps:
            return
        seats, last_ns = {slap.answer.seat for slap in slaps}, slaps[-1].at_ns
        late = [Slap(slap.answer, last_ns) for slap in self._slaps if slap.answer.seat not in seats]
        # It ends long enough ago that the answers to a new trigger are a race of their own.
        shift_ns = self._timers.elapsed_ns - BLUE_GAP_NS - last_ns
        self._before_undo = self._slaps
        self._slaps = [Slap(slap.answer, slap.at_ns + shift_ns) for slap in slaps + late]
        self._lost_ns, self._recalled = race.lost_ns, True
        self.keep_open(patience=2)  # the table has the undo to talk over

    def _watch_sleepers(self) -> None:
        sleepers = set(self._players()) - set(self.race.order)
        if self.red_called and len(sleepers) <= 1 and "photo finish" not in self._timers:
            self._timers.start("photo finish", PHOTO_FINISH_NS, self._finish_photo)

    def _finish_photo(self) -> None:
        """An answer whose time is uncertain may be later than it seemed, and so may its rival."""
        if latest_ns := self._latest_ns:
            self._latest_ns = 0
            self._timers.start("photo finish", PHOTO_FINISH_NS, self._close_red, since=latest_ns)
        else:
            self._close_red()

    def _close_red(self) -> None:
        if (reading := self.take(RED_SLOT)).race != Race():
            self._settle_red(reading)
