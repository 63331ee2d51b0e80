"""What playtesters do in any game: wait, listen, slap, tap, and hold."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from random import Random

from firmware.base.clock import SECOND, ms, seconds
from firmware.base.words import Line
from firmware.model.edges import LID, Button
from firmware.modes.framework.hands import Hands, Script
from firmware.modes.framework.playtesters.habits import Habits, Slip, Span
from firmware.modes.framework.playtesters.senses import Senses
from game.seats import SEATS, Seat

BREATH_NS = ms(700)  # of silence, before anyone believes that the box has finished
ANSWER_SECONDS = 2  # how long a playtester gives the box to react to a gesture


class Party(ABC):
    def __init__(self, seats: Sequence[Seat], habits: Habits, seed: int) -> None:
        self.seats = list(seats)  # who is at the table now
        self.habits = habits
        self.rng = Random(seed)
        self.hands = Hands(Random(seed))
        self.senses = Senses()
        self.acting: dict[Seat, Line] = {}  # what an onlooker sees them do
        self.surprises: list[tuple[int, str]] = []  # when the box did what nobody meant, and what
        self.slips: list[Slip] = []

    @property
    def now(self) -> int:
        return self.hands.now

    @property
    def alert(self) -> list[Seat]:
        """Those who follow the game."""
        return self.seats

    @abstractmethod
    def play(self) -> Script[None]:
        """From the start of a game to its end."""

    def learn_and_play(self) -> Script[None]:
        """Hears each part of a lesson out, and does what it asks, until the game starts."""
        senses, mark = self.senses, 0
        while not senses.opening:
            if senses.mark == mark:
                yield ANSWER_SECONDS
            elif self.now < senses.quiet_at + BREATH_NS:
                yield from self.listen()
            else:
                mark = senses.mark
                yield from self.practise(senses.speeches[-1].lines[-1])
        self.acting.clear()
        yield from self.play()

    def practise(self, asked: Line) -> Script[None]:
        """Does what a lesson has just said."""
        yield from ()

    def between_turns(self) -> Script[None]:
        """Whatever else goes on at the table."""
        yield from ()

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
            yield (end - self.now) / SECOND
        return bool(happened())

    def listen(self) -> Script[None]:
        while self.now < (end := self.senses.quiet_at + BREATH_NS):
            yield (end - self.now) / SECOND

    def think(self) -> Script[None]:
        """Hears the box out, and takes a moment."""
        yield from self.listen()
        yield from self.wait(self.draw(self.habits.thinking))

    # Hands

    def slap(self, seat: Seat, after: float = 0) -> None:
        if self.slip("hand left down"):
            self.hands.press(seat, self.habits.hand_left_down, after)
            return
        for _ in range(self.rng.choice((2, 3)) if self.slip("repeated slap") else 1):
            length = self.draw(self.habits.tap)
            self.hands.press(seat, length, after)
            after += length + self.rng.uniform(0.06, 0.4)

    def tap(self, button: Button, times: int = 1, gaps: Span | None = None) -> Script[None]:
        for index in range(times):
            gap = self.draw(gaps or self.habits.between_taps) if index else 0
            yield from self.wait_for(self.hands.press(button, self.draw(self.habits.tap), gap))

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
            yield from self.wait_for(self.hands.press(button, self.habits.short_hold))
            yield from self.wait(ANSWER_SECONDS)
            if self.senses.heard(mark, "box.hold_longer"):
                yield from self.listen()
        yield from self.wait_for(self.hands.press(button, self.draw(self.habits.hold)))
        yield from self.wait(0.3)

    def choose(self, button: Button, seat: Seat | None) -> Script[None]:
        """Settles a doubt truthfully, or as the box suggests if the truth is not on offer."""
        yield from self.think()
        for _ in SEATS:
            if seat not in self.senses.candidates[1:]:
                break
            yield from self.command(button)
        yield from self.hold(button)

    def resume(self) -> Script[None]:
        if self.senses.paused:
            yield from self.command(LID)
