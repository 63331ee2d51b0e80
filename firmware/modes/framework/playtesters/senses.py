"""All that playtesters can know of the box: its speech, its sounds and its lights."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

from firmware.base.clock import SECOND, seconds
from firmware.base.words import Line, Who, Word
from firmware.model import scene as lights
from firmware.model.show import Show
from game.seats import Seat

PAUSED = lights.Wash(lights.WHITE, bands=2)


@dataclass
class Heard:
    """What the box said in one breath."""

    lines: tuple[Line, ...]
    sounds: tuple[str, ...]
    shown_ns: int  # when its sound began, if it has one
    begins_ns: int
    ends_ns: int
    cut: bool = False  # by later speech

    @property
    def seconds(self) -> float:
        return (self.ends_ns - self.shown_ns) / SECOND

    def find(self, *beginnings: str) -> Line | None:
        """The first phrase whose key begins so, even inside another."""
        return next((said for said in phrases(self.lines) if said.key.startswith(beginnings)), None)


class Senses:
    """One of the box's outputs."""

    def __init__(self) -> None:
        self.speeches: list[Heard] = []
        self.scene = lights.DARK
        self.shows = 0
        self.quiet_at = 0
        self.last_gold: Seat | None = None  # remembered while a doubt has the lamps

    def __call__(self, show: Show) -> None:
        self.scene = show.scene
        self.last_gold = self.gold or self.last_gold
        self.shows += 1
        if voices := [event for event in show.events if event["event"] == "say"]:
            first, last = voices[0], voices[-1]
            begins_ns = cast(int, first["at_ns"])
            if begins_ns < self.quiet_at:
                self.speeches[-1].cut = True
            self.quiet_at = cast(int, last["at_ns"]) + seconds(cast(float, last["seconds"]))
            speech = Heard(show.speech, show.sounds, show.at_ns, begins_ns, self.quiet_at)
            self.speeches.append(speech)

    @property
    def mark(self) -> int:
        """A place in the box's speech, to ask later what has been said since."""
        return len(self.speeches)

    def heard(self, since: int, *beginnings: str) -> Heard | None:
        return next((each for each in self.speeches[since:] if each.find(*beginnings)), None)

    @property
    def opening(self) -> Heard | None:
        """The first words of the game, once it has begun."""
        return next((each for each in self.speeches if "start" in each.sounds), None)

    @property
    def paused(self) -> bool:
        return self.scene.strip == PAUSED

    @property
    def ended(self) -> bool:
        return isinstance(self.scene.strip, lights.Victory)

    @property
    def gold(self) -> Seat | None:
        """The master, the lookout, or whoever has the floor."""
        return next(iter(self._lit(lights.Steady, lights.GOLD)), None)

    @property
    def violet(self) -> Seat | None:
        """Whoever has a choice to make."""
        return next(iter(self._lit(lights.Blink, lights.VIOLET)), None)

    @property
    def candidates(self) -> list[Seat]:
        """The seats in doubt, with the one that a hold would choose first."""
        levels = self._lit(lights.Blink, lights.WHITE)
        return sorted(levels, key=lambda seat: -levels[seat])

    def _lit(
        self, kind: type[lights.Steady | lights.Blink], colour: lights.Colour
    ) -> dict[Seat, float]:
        return {
            seat: lamp.level
            for seat, lamp in self.scene.lamps.items()
            if isinstance(lamp, kind) and lamp.colour == colour
        }


def phrases(word: Word) -> Iterator[Line]:
    return (part for part in _parts(word) if isinstance(part, Line))


def seats_named(word: Word) -> list[Seat]:
    return [part.seat for part in _parts(word) if isinstance(part, Who)]


def _parts(word: Word) -> Iterator[Word]:
    yield word
    if isinstance(word, Line | tuple):
        for inner in word.words.values() if isinstance(word, Line) else word:
            yield from _parts(inner)
