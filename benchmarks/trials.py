"""What one reader made of the rig's races: kept in a file, and scored with no QEMU."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from benchmarks.hands import Played
from benchmarks.races import Listener, Tally
from firmware.base.clock import SECOND
from firmware.model.edges import Edge, Loss, Press, Sensed
from firmware.model.inputs import Inputs
from firmware.model.settings import ButtonSettings
from firmware.modes.framework.races import answer
from firmware.presses.debounce import Debouncer
from game.race import Race


@dataclass
class Heard:
    """Only Dodobox's readers also note their edges, each with the clock at its arrival."""

    presses: list[Press] = field(default_factory=list)
    losses: list[Loss] = field(default_factory=list)
    edges: list[tuple[int, Edge]] = field(default_factory=list)
    inputs: Inputs | None = None
    began_ns: int = 0


class Witness(Listener):
    """Dodobox's debouncer, noting all that goes in and comes out."""

    def __init__(self, heard: Heard, settings: ButtonSettings, inputs: Inputs, now: int) -> None:
        super().__init__(
            Debouncer(settings, inputs.resolution_ns, inputs.lag_ns, inputs.closed, now)
        )
        heard.inputs, heard.began_ns = inputs, now
        self._heard, self._clock = heard, now

    def feed(self, sensed: Sensed) -> None:
        assert isinstance(sensed, Edge)
        self._heard.edges.append((self._clock, sensed))
        super().feed(sensed)

    def advance(self, now: int) -> None:
        self._clock = now
        for signal in self.debouncer.advance(now):
            if isinstance(signal, Press):
                self._heard.presses.append(signal)
            elif isinstance(signal, Loss):
                self._heard.losses.append(signal)


@dataclass(frozen=True)
class Trial:
    name: str
    played: list[Played]
    heard: Heard

    @staticmethod
    def load(path: Path) -> "Trial":
        return msgspec.json.decode(path.read_bytes(), type=Trial)

    def save(self, path: Path) -> None:
        path.write_bytes(msgspec.json.encode(self))

    def replayed(self) -> "Trial":
        """The same edges through today's debouncer. A rival's presses stay as they were."""
        if not self.heard.inputs:
            return self
        heard = Heard()
        witness = Witness(heard, ButtonSettings(), self.heard.inputs, self.heard.began_ns)
        for clock_ns, edge in self.heard.edges:
            witness.advance(clock_ns)
            witness.feed(edge)
        witness.advance(self.heard.edges[-1][1].time_ns + SECOND)
        return replace(self, heard=heard)

    def races(self) -> Iterator[tuple[Played, Race]]:
        """Each race as it was played, and as it was heard."""
        presses: list[list[Press]] = [[] for _ in self.played]
        for press in self.heard.presses:
            presses[self.number_at(press.time_ns)].append(press)
        lost_ns: dict[int, int] = {}
        for time_ns in sorted(loss.time_ns for loss in self.heard.losses):
            lost_ns.setdefault(self.number_at(time_ns), time_ns)
        for number, played in enumerate(self.played):
            yield played, Race(tuple(map(answer, presses[number])), lost_ns.get(number))

    def number_at(self, time_ns: int) -> int:
        """Of the race that was under way."""
        return max(0, bisect_right(self.played, time_ns, key=lambda race: race.began_ns) - 1)

    def tally(self, spoiled: bool | None = None) -> Tally:
        """Of every race, or only of those that were or were not spoiled."""
        tally = Tally()
        for played, race in self.races():
            if spoiled in (None, played.spoiled):
                tally.add(played.truth, race, played.clear)
        return tally
