"""What the gaps in the kernel's sequence numbers say about edges that nobody saw.

An edge is lost in one of two ways. A bounce overwrites it before the line's thread has run,
which skips a number in `seqno` alone. Or the queue overflows, which skips `line_seqno` too.
Either way the lost edge fell between its two surviving neighbours.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from firmware.buttons.contact import Burst
from firmware.buttons.edges import KERNEL_QUEUE, LID, Button, Edge, Loss
from firmware.clock import ms, seconds
from firmware.settings.schema import ButtonSettings

LONGEST_SILENCE = seconds(10)  # no race stays open for longer without a new press
FLOOD = KERNEL_QUEUE // 4  # more edges than this in one read are not a hand's


class Gap(NamedTuple):
    lost: int
    after_ns: int
    before_ns: int


class Overflow(NamedTuple):
    since_ns: int
    noticed_ns: int
    seqno: int


class Ledger:
    def __init__(self, settings: ButtonSettings, now: int) -> None:
        self._confirm = ms(settings.confirm_ms)
        self._chatter = ms(settings.chatter_ms)
        self._started_ns = now
        self._seen: list[tuple[int, int]] = []  # the latest (seqno, stamp) pairs, in order
        self._latest: dict[Button, Edge] = {}
        self._read: Counter[Button] = Counter()  # edges since the last audit
        self._skips: list[tuple[Edge, Edge | None, int]] = []  # an edge, the one before, how many
        self._overflow: Overflow | None = None
        self._robbed: dict[Button, tuple[int, Overflow]] = {}

    @property
    def wants_audit(self) -> bool:
        return bool(self._skips) or self._read.total() >= KERNEL_QUEUE

    def note(self, edge: Edge) -> None:
        if edge.line_seqno is None:
            if self._latest:  # a level that was read after an overflow: the edge itself is gone
                self._skips.append((edge, None, 0))
        else:
            self._read[edge.button] += 1
            previous = self._latest.get(edge.button)
            skipped = edge.line_seqno - 1 - ((previous.line_seqno or 0) if previous else 0)
            if skipped > 0:
                self._skips.append((edge, previous, skipped))
            self._latest[edge.button] = edge
        if edge.seqno is not None:
            if not self._seen and edge.line_seqno == 1 and edge.seqno < FLOOD:
                self._seen.append((0, self._started_ns))  # a trace may begin later in the count
            insort(self._seen, (edge.seqno, edge.time_ns))

    def audit(self, horizon: int) -> Loss | None:
        """Looks for an overflow among the edges of one read."""
        loss = self._find_loss(horizon) if self.wants_audit else None
        if self._overflow:
            for edge, _, _ in self._skips:
                self._robbed[edge.button] = (edge.time_ns, self._overflow)
        self._skips.clear()
        self._read.clear()
        if len(self._seen) > 4 * KERNEL_QUEUE:
            del self._seen[: -2 * KERNEL_QUEUE]
        return loss

    def earliest(self, burst: Burst) -> int:
        """How early a press may really have begun."""
        first = burst.first
        earliest = first.time_ns
        from_ns, overflow = self._robbed.get(first.button, (0, None))
        if overflow and from_ns <= burst.last.time_ns:
            del self._robbed[first.button]
            if first.time_ns - overflow.noticed_ns < LONGEST_SILENCE:
                earliest = min(earliest, overflow.since_ns)
        if first.seqno is None:
            return earliest
        # A whole press is an odd number of edges that starts by closing. One that is not has
        # likely lost its start, so it may claim an edge from further back than one bounce.
        maimed = not first.closed or burst.count % 2 == 0
        stride = self._confirm * (3 if maimed else 1)
        reach, limit = first.time_ns, first.time_ns - self._chatter
        for gap in self._gaps(first.seqno, limit):
            if gap.before_ns <= reach - stride:
                break
            reach = max(gap.after_ns, min(reach, gap.before_ns) - gap.lost * stride, limit)
        return min(earliest, reach)

    def _find_loss(self, horizon: int) -> Loss | None:
        newest = self._seen[-1][0] if self._seen else 0
        full = self._read.total() >= KERNEL_QUEUE
        gaps = list(self._gaps(newest, horizon, from_zero=full))
        reported = self._overflow.seqno if self._overflow else -1
        news = any(before and (before.seqno or 0) >= reported for _, before, _ in self._skips)
        if not news and not (full and gaps):
            return None
        since_ns = max(horizon, gaps[-1].after_ns + 1) if gaps else horizon
        noticed_ns = max(edge.time_ns for edge in self._latest.values())
        self._overflow = Overflow(since_ns, noticed_ns, newest)
        harmless = sum(
            skipped
            for edge, _, skipped in self._skips
            if edge.button == LID or self._read[edge.button] > FLOOD
        )
        return None if 0 < sum(gap.lost for gap in gaps) <= harmless else Loss(since_ns)

    def _gaps(self, below: int, since_ns: int, from_zero: bool = False) -> Iterator[Gap]:
        """The gaps before a number, latest first, back to a moment."""
        for index in range(bisect_left(self._seen, (below,)), -1, -1):
            if index == len(self._seen):
                continue
            seqno, time_ns = self._seen[index]
            if time_ns < since_ns:
                return
            if index:
                lower, lower_ns = self._seen[index - 1]
            elif from_zero:
                lower, lower_ns = 0, self._started_ns
            else:
                return
            if seqno - lower > 1:
                yield Gap(seqno - lower - 1, lower_ns, time_ns)
