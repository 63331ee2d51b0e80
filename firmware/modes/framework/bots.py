"""The bots' fingers. Each mode has a script that tells them what to do."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from random import Random

from firmware.base.clock import seconds
from firmware.base.words import Line, line
from firmware.model.edges import Button, Edge
from firmware.model.guest_list import GuestId
from firmware.model.page import Act
from firmware.modes.framework.stage import Stage
from firmware.presses.bounce import bouncy
from game.seats import Seat

Script = Iterator[float]
"""Does something, yields the seconds to wait, and so on. It is dropped when its step ends."""

WAITING = line("bots.waiting")
TAP_SECONDS = 0.08
TAP_EVERY_SECONDS = 0.22


class BotHands:
    def __init__(self, stage: Stage, order: Callable[[Act], None], rng: Random) -> None:
        self.rng = rng
        self.now = stage.now
        self.seats: set[Seat] = set()  # where bots sit now
        self.alone = False  # with no human at the table, the lid is theirs too
        self._stage = stage
        self._order = order
        self._edges: list[tuple[int, Button, bool]] = []
        self._showing: set[Seat] = set()

    @property
    def are_cued(self) -> bool:
        """Whether a human is acting something out for them."""
        return not self._showing.issuperset(self._stage.acting)

    def pause(self, shortest: float, longest: float) -> float:
        return self.rng.uniform(shortest, longest)

    def tap(self, button: Button, times: int = 1, after: float = 0) -> float:
        """Returns how long it takes until the box has counted the taps."""
        for index in range(times):
            self._push(button, after + index * TAP_EVERY_SECONDS, TAP_SECONDS)
        return after + times * TAP_EVERY_SECONDS + self._stage.settings.gestures.count_seconds

    def hold(self, button: Button) -> float:
        length = self._stage.settings.gestures.hold_seconds + 0.1
        self._push(button, 0, length)
        return length + 0.1

    def act(self, by: int, action: str, *numbers: int) -> None:
        """Does what a phone would."""
        self._order(Act(GuestId(by), action, numbers))

    def show(self, seat: Seat, doing: Line) -> None:
        self._stage.acting[seat] = doing
        self._showing.add(seat)

    def stop_showing(self) -> None:
        while self._showing:
            self._stage.acting.pop(self._showing.pop(), None)

    def let_go(self) -> None:
        """Drops the presses to come, which on another screen would mean something else."""
        self._edges = sorted(edge for edge in self._edges if not edge[2])

    @property
    def next_edge_at(self) -> int | None:
        return self._edges[0][0] if self._edges else None

    def due_edges(self) -> Iterator[Edge]:
        while self._edges and self._edges[0][0] <= self.now:
            yield Edge(*heappop(self._edges))

    def _push(self, button: Button, after: float, length: float) -> None:
        for closed, delay in ((True, after), (False, after + length)):
            for edge in bouncy(button, closed, self.now + seconds(delay) + 1, self.rng):
                heappush(self._edges, (edge.time_ns, edge.button, edge.closed))
