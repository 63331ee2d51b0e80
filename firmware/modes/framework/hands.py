"""What bots and playtesters both play with: hands on bouncy buttons, and scripts to move them."""

from collections import Counter
from collections.abc import Generator, Iterator
from heapq import heappop, heappush
from random import Random
from typing import TypeVar

from firmware.base.clock import MICROSECOND, seconds, soonest
from firmware.model.edges import Button, Edge
from firmware.presses.bounce import LONGEST_US, bouncy

T = TypeVar("T")

Script = Generator[float, None, T]
"""Does something, yields the seconds to wait, and so on."""

BOUNCE_NS = LONGEST_US * MICROSECOND


class Hands:
    """Two presses of one button that overlap are one long press, as they would be on a table."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.now = 0
        self._moves: list[tuple[int, Button, int]] = []  # when, where, and +1 down or -1 up
        self._edges: list[tuple[int, Button, bool]] = []
        self._weight: Counter[Button] = Counter()
        self._still_at: dict[Button, int] = {}

    def press(self, button: Button, length: float, after: float = 0) -> int:
        """Returns when the hand comes off."""
        at_ns = self.now + seconds(after) + 1
        end_ns = at_ns + seconds(length)
        heappush(self._moves, (at_ns, button, 1))
        heappush(self._moves, (end_ns, button, -1))
        return end_ns

    def let_go(self) -> None:
        """Drops the presses to come, which on another screen would mean something else."""
        self._moves = sorted(move for move in self._moves if move[2] < 0)

    @property
    def next_at(self) -> int | None:
        """Edges carry their own stamps, so a whole bounce can be handed over when it ends."""
        next_bounce_ends = self._moves[0][0] + BOUNCE_NS if self._moves else None
        return soonest(next_bounce_ends, max(self._edges)[0] if self._edges else None)

    def due_edges(self) -> Iterator[Edge]:
        while self._moves and self._moves[0][0] <= self.now:
            self._move(*heappop(self._moves))
        while self._edges and self._edges[0][0] <= self.now:
            yield Edge(*heappop(self._edges))

    def _move(self, at_ns: int, button: Button, change: int) -> None:
        was_closed = self._weight[button] > 0
        self._weight[button] = max(0, self._weight[button] + change)  # its press may be dropped
        closed = self._weight[button] > 0
        if closed != was_closed:
            at_ns = max(at_ns, self._still_at.get(button, at_ns))
            self._still_at[button] = at_ns + BOUNCE_NS
            for edge in bouncy(button, closed, at_ns, self.rng):
                heappush(self._edges, (edge.time_ns, edge.button, edge.closed))
