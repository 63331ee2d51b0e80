"""What guests do in any game: wait, listen, slap, tap, hold, and mend what a child did."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from firmware.base.clock import SECOND, ms, seconds
from firmware.base.words import Line
from firmware.model.edges import LID, Button
from firmware.modes.framework.guests.habits import Habits, Slip, Span
from firmware.modes.framework.guests.hands import Hands
from firmware.modes.framework.guests.senses import Senses
from game.seats import SEATS, Seat

T = TypeVar("T")

Script = Generator[int, None, T]
"""Yields the time at which to go on. It is also woken by anything that the box says or shows."""

BREATH_NS = ms(700)  # of silence, before anyone believes that the box has finished
ANSWER_SECONDS = 2  # how long a guest gives the box to react to a gesture
UNDO_TAPS, REDO_TAPS, MENU_TAPS = 2, 3, 4


@dataclass
class Ruling:
    """A race, as cardboard would have judged it and as the box did. None is nobody."""

    kind: str
    at_ns: int
    truth: Seat | None
    slips: set[Slip] = field(default_factory=set)
    given: Seat | None = None  # by the box's first verdict
    final: Seat | None = None  # once the table had done what it could about that
    asked: bool = False

    @property
    def wrong(self) -> bool:
        return self.given != self.truth


class Party(ABC):
    def __init__(self, seats: Sequence[Seat], habits: Habits, seed: int) -> None:
        self.seats = list(seats)  # who is at the table now
        self.habits = habits
        self.rng = Random(seed)
        self.hands = Hands(Random(seed))
        self.senses = Senses()
        self.now = 0
        self.child = self.rng.choice(seats[1:]) if habits.child_slaps_every and seats[1:] else None
        self.acting: dict[Seat, Line] = {}  # what an onlooker sees them do
        self.rulings: list[Ruling] = []
        self.surprises: list[tuple[int, str]] = []  # when the box did what nobody meant, and what
        self.slips: list[Slip] = []
        self._empty = [seat for seat in SEATS if seat not in seats]

    @classmethod
    def can_play(cls, settings: Any) -> bool:
        return True

    @abstractmethod
    def play(self) -> Script[None]:
        """From the start of a game to its end."""

    def fidget(self) -> Script[None]:
        """The child who slaps in the hope of a point, whatever else goes on."""
        while self.child and (period := self.habits.child_slaps_every):
            yield from self.wait(period * self.rng.uniform(0.8, 1.2))
            leading = self.habits.child_answers and self.senses.gold == self.child
            if self.senses.opening and not leading:
                self.press(self.child, self.draw(self.habits.tap))

    # Chance

    def draw(self, span: Span) -> float:
        return self.rng.uniform(*span)

    def slip(self, slip: Slip) -> bool:
        made = self.rng.random() < self.habits.slips.get(slip, 0)
        if made:
            self.slips.append(slip)
        return made

    def surprised(self, what: str) -> None:
        self.surprises.append((self.now, what))

    # Waiting

    def wait(self, length: float) -> Script[None]:
        yield from self.until(lambda: False, length)

    def wait_for(self, moment: int) -> Script[None]:
        yield from self.wait((moment - self.now) / SECOND)

    def until(self, happened: Callable[[], object], patience: float) -> Script[bool]:
        end = self.now + seconds(patience)
        while not happened() and self.now < end:
            yield end
        return bool(happened())

    def listen(self) -> Script[None]:
        while self.now < (end := self.senses.quiet_at + BREATH_NS):
            yield end

    def think(self) -> Script[None]:
        """Hears the box out, and takes a moment."""
        yield from self.listen()
        yield from self.wait(self.draw(self.habits.thinking))

    # Hands

    def press(self, button: Button, length: float, after: float = 0) -> int:
        return self.hands.press(button, self.now + seconds(after) + 1, length)

    def slap(self, seat: Seat, after: float = 0) -> None:
        if self.slip("hand left down"):
            self.press(seat, self.habits.hand_left_down, after)
            return
        for _ in range(self.rng.choice((2, 3)) if self.slip("repeated slap") else 1):
            length = self.draw(self.habits.tap)
            self.press(seat, length, after)
            after += length + self.rng.uniform(0.06, 0.4)

    def tap(self, button: Button, times: int = 1) -> Script[None]:
        for index in range(times):
            gap = self.draw(self.habits.between_taps) if index else 0
            yield from self.wait_for(self.press(button, self.draw(self.habits.tap), gap))

    def command(self, button: Button, times: int = 1) -> Script[None]:
        """Taps, and hears what the box has to say to it."""
        mark = self.senses.mark
        yield from self.tap(button, times)
        yield from self.until(lambda: self.senses.mark > mark, ANSWER_SECONDS)
        yield from self.listen()

    def hold(self, button: Button) -> Script[None]:
        """One who lets go too soon hears that, or hears nothing, and holds for longer."""
        if self.slip("short hold"):
            mark = self.senses.mark
            yield from self.wait_for(self.press(button, self.habits.short_hold))
            yield from self.wait(ANSWER_SECONDS)
            if self.senses.heard(mark, "box.hold_longer"):
                yield from self.listen()
        yield from self.wait_for(self.press(button, self.draw(self.habits.hold)))
        yield from self.wait(0.3)

    def choose(self, button: Button, seat: Seat | None) -> Script[None]:
        """Settles a doubt truthfully, or as the box suggests if the truth is not on offer."""
        yield from self.think()
        for _ in SEATS:
            if seat not in self.senses.candidates[1:]:
                break
            yield from self.command(button)
        yield from self.hold(button)

    # The table's life between two turns

    def play_with_an_empty_seat(self) -> Script[None]:
        if self._empty and self.slip("empty seat"):
            seat = self.rng.choice(self._empty)
            yield from self.tap(seat, self.rng.randint(1, 6))
            yield from self.wait_for(self.press(seat, self.draw(self.habits.hold), 0.5))
            yield from self.listen()

    def play_with_the_lid(self) -> Script[None]:
        """A child taps or holds it, and a grown-up puts right what they hear of that."""
        if not self.slip("lid"):
            return
        mark = self.senses.mark
        if taps := self.rng.randint(0, MENU_TAPS + 1):
            yield from self.command(LID, taps)
        else:
            yield from self.wait_for(self.press(LID, self.draw((0.7, 3))))
        yield from self.wait(ANSWER_SECONDS)
        yield from self.think()
        if self.senses.heard(mark, "menu."):
            yield from self.hold(LID)
        elif any("undo" in speech.sounds for speech in self.senses.speeches[mark:]):
            yield from self.command(LID, REDO_TAPS)
        yield from self.resume()

    def resume(self) -> Script[None]:
        if self.senses.paused:
            yield from self.command(LID)

    def welcome_a_late_guest(self) -> Script[None]:
        if self._empty and self.slip("late guest"):
            seat = self._empty.pop(self.rng.randrange(len(self._empty)))
            yield from self.command(seat)  # nobody has read the manual
            yield from self.tell_of(seat)
            self.seats.append(seat)

    def tell_of(self, seat: Seat) -> Script[None]:
        """Tells the box that a guest has come or gone."""
        yield from self.think()
        yield from self.hold(LID)
        yield from self.think()
        if not self.senses.paused:
            self.surprised("the lid's hold did not pause")
            return
        yield from self.hold(seat)
        yield from self.think()
        yield from self.resume()
