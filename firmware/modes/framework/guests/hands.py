"""The guests' hands: presses to come, as bouncy edges."""

from collections import Counter
from collections.abc import Iterator
from heapq import heappop, heappush
from random import Random

from firmware.base.clock import MICROSECOND, seconds, soonest
from firmware.model.edges import Button, Edge
from firmware.presses.bounce import LONGEST_US, bouncy

BOUNCE_NS = LONGEST_US * MICROSECOND


class Hands:
    """Two presses of one button that overlap are one long press, as they would be on a table."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._moves: list[tuple[int, Button, int]] = []  # when, where, and +1 down or -1 up
        self._edges: list[tuple[int, Button, bool]] = []
        self._weight: Counter[Button] = Counter()
        self._still_at: dict[Button, int] = {}

    def press(self, button: Button, at_ns: int, length: float) -> int:
        """Returns when the hand comes off."""
        end_ns = at_ns + seconds(length)
        heappush(self._moves, (at_ns, button, 1))
        heappush(self._moves, (end_ns, button, -1))
        return end_ns

    @property
    def next_at(self) -> int | None:
        """Edges carry their own stamps, so a whole bounce can be handed over when it ends."""
        next_bounce_ends = self._moves[0][0] + BOUNCE_NS if self._moves else None
        return soonest(next_bounce_ends, max(self._edges)[0] if self._edges else None)

    def due_edges(self, now: int) -> Iterator[Edge]:
        while self._moves and self._moves[0][0] <= now:
            self._move(*heappop(self._moves))
        while self._edges and self._edges[0][0] <= now:
            yield Edge(*heappop(self._edges))

    def _move(self, at_ns: int, button: Button, change: int) -> None:
        was_closed = self._weight[button] > 0
        self._weight[button] += change
        closed = self._weight[button] > 0
        if closed != was_closed:
            at_ns = max(at_ns, self._still_at.get(button, at_ns))
            self._still_at[button] = at_ns + BOUNCE_NS
            for edge in bouncy(button, closed, at_ns, self._rng):
                heappush(self._edges, (edge.time_ns, edge.button, edge.closed))
