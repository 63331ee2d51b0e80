"""A whole box with one wireless seat, whose link can be cut, and what its table hears."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from benchmarks.radio.referees import INPUTS
from benchmarks.radio.room import Room
from firmware.audio.lengths import estimated_seconds
from firmware.base.clock import ms, seconds
from firmware.base.words import phrased
from firmware.core.box import Box
from firmware.model.edges import Button
from firmware.model.show import Show
from firmware.presses.bounce import bouncy
from firmware.settings.values import build
from game.seats import Seat

TAP_SECONDS = 0.08


class Way:
    """One direction of a link: a steady delay, and nothing at all during its outage."""

    def __init__(self, room: Room, delay_ms: float) -> None:
        self.outage = range(0)
        self._room, self._delay_ms = room, delay_ms

    def delays(self, rng: Random) -> list[int]:
        return [] if self._room.now in self.outage else [ms(self._delay_ms + rng.random())]


class Party:
    def __init__(self, seat: Seat, rng: Random, up_ms: float = 2, down_ms: float = 2) -> None:
        self.shows: list[Show] = []
        settings = build({"buttons.wireless": [seat]})
        self.box = Box(settings, INPUTS, [self.shows.append], seed=1, measure=estimated_seconds)
        self.room = Room(self.box, [seat], rng)
        self.button = self.room.seat_button(seat, drift_ppm=100)
        self._ways = Way(self.room, up_ms), Way(self.room, down_ms)
        self.button.up, self.button.down = self._ways  # type: ignore[assignment]
        self.rng = rng
        self.button.switch_on()
        self.wait(3)

    def start(self, game: str, seats: Sequence[Seat], **settings: object) -> None:
        self.box.evening.start(game, seats, settings)
        self.box.refresh()
        self.listen()

    def cut(self, length: float, after: float = 0) -> None:
        start_ns = self.room.now + seconds(after)
        for way in self._ways:
            way.outage = range(start_ns, start_ns + seconds(length))

    def wait(self, length: float) -> None:
        self.room.run_until(self.room.now + seconds(length))

    def listen(self) -> None:
        self.wait(0.6)
        while not self.box.stage.speech.is_quiet(self.room.now):
            self.wait(0.2)

    def slap(self, *buttons: Button, apart: float = 0.3, length: float = TAP_SECONDS) -> None:
        for place, button in enumerate(buttons):
            for closed, after in ((True, 0.0), (False, length)):
                at_ns = self.room.now + 1 + seconds(place * apart + after)
                for edge in bouncy(button, closed, at_ns, self.rng):
                    self.room.set(button, edge.closed, edge.time_ns)
        self.wait((len(buttons) - 1) * apart + length + 0.05)

    def tap(self, button: Button, times: int = 1) -> None:
        self.slap(*[button] * times)
        self.wait(2.5)

    def hold(self, button: Button) -> None:
        self.slap(button, length=1.8)

    @property
    def mode(self) -> Any:
        assert self.box.evening.playing
        return self.box.evening.playing.mode

    def events(self, kind: str) -> list[Mapping[str, Any]]:
        return [event for show in self.shows for event in show.events if event["event"] == kind]

    def has_heard(self, *keys: str) -> bool:
        """Whether one of these phrases has been said to its end, with nothing said over it."""
        turns = [show for show in self.shows if show.speech]
        cut_offs = [*(show.at_ns for show in turns[1:]), self.room.now]
        for show, cut_off_ns in zip(turns, cut_offs, strict=False):
            end_ns = show.at_ns
            for said in show.speech:
                fragments = phrased(said, show.language)
                end_ns += seconds(sum(estimated_seconds(each) + pause for each, pause in fragments))
                if said.key in keys and end_ns <= cut_off_ns:
                    return True
        return False
