"""What the gaps in the kernel's sequence numbers say about edges that nobody saw.

An edge is lost in one of two ways. A bounce overwrites it before the line's thread has run,
which skips a number in `seqno` alone. Or the queue overflows, which skips `line_seqno` too.
"""

from collections import Counter
from typing import NamedTuple

from firmware.base.clock import ms, seconds
from firmware.model.edges import KERNEL_QUEUE, LID, Button, Edge, Loss
from firmware.model.settings import ButtonSettings
from firmware.presses.contact import Burst, Closing
from firmware.presses.seqnos import SeqnoLog

LONGEST_SILENCE_NS = seconds(10)  # no race stays open for longer without a new press
FLOOD = KERNEL_QUEUE // 4  # more edges than this from one line in one read are not a hand's


class LineGap(NamedTuple):
    """A line's own count jumped between two of its edges."""

    before: Edge | None
    after: Edge
    lost: int


class Overflow(NamedTuple):
    since_ns: int
    noticed_ns: int
    seqno: int


class LostEdges:
    def __init__(self, settings: ButtonSettings, now: int) -> None:
        self._bounce_ns = ms(settings.confirm_ms)
        self._long_bounce_ns = 3 * self._bounce_ns
        self._started_ns = now
        self._seqnos = SeqnoLog()
        self._latest: dict[Button, Edge] = {}
        self._read: Counter[Button] = Counter()  # edges since the last audit
        self._line_gaps: list[LineGap] = []
        self._overflow: Overflow | None = None
        self._overflowed: dict[Button, tuple[int, Overflow]] = {}  # from when, and by which

    @property
    def wants_audit(self) -> bool:
        return bool(self._line_gaps) or self._was_full

    @property
    def _was_full(self) -> bool:
        return self._read.total() >= KERNEL_QUEUE

    def note(self, edge: Edge) -> None:
        if edge.seqno is not None:
            if not self._latest and edge.line_seqno == 1 and edge.seqno < FLOOD:
                self._seqnos.start_at(self._started_ns)
            self._seqnos.add(edge.seqno, edge.time_ns, edge.button)
        if edge.line_seqno is not None:
            before = self._latest.get(edge.button)
            last_seen = (before.line_seqno or 0) if before else 0
            lost = edge.line_seqno - last_seen - 1
            if lost > 0:
                self._line_gaps.append(LineGap(before, edge, lost))
            self._latest[edge.button] = edge
            self._read[edge.button] += 1
        elif self._latest:  # a level that was read after an overflow: its edge is gone
            self._line_gaps.append(LineGap(None, edge, 0))

    def audit(self, horizon: int) -> Loss | None:
        """Looks for an overflow among the edges of one read."""
        loss = self._find_loss(horizon) if self.wants_audit else None
        if self._overflow:
            for line_gap in self._line_gaps:
                self._overflowed[line_gap.after.button] = (line_gap.after.time_ns, self._overflow)
        self._line_gaps.clear()
        self._read.clear()
        return loss

    def earliest(self, press: Closing) -> int:
        """How early a press may really have begun."""
        return min(self.before_overwriting(press.earliest), self._before_overflow(press.burst))

    def before_overwriting(self, press: Burst) -> int:
        """A lost edge may be this press's first if it is within a bounce, long or short, of it."""
        seen_ns, seqno = press.first.time_ns, press.first.seqno
        if seqno is None:
            return seen_ns
        limit = seen_ns - self._bounce_ns
        gaps = list(self._seqnos.gaps(seqno, limit))
        slept_through = press.count == 1 and sum(gap.lost for gap in gaps) >= 2
        opened_unexplained = not press.first.closed and not gaps
        if slept_through or opened_unexplained:
            limit = seen_ns - self._long_bounce_ns
            gaps = list(self._seqnos.gaps(seqno, limit))
        return max(limit, gaps[-1].after_ns) if gaps else seen_ns

    def _before_overflow(self, press: Burst) -> int:
        """A line that lost edges may have lost an earlier press in the same race."""
        first = press.first
        from_ns, overflow = self._overflowed.get(first.button, (0, None))
        if overflow and from_ns <= press.last.time_ns:
            del self._overflowed[first.button]
            if first.time_ns - overflow.noticed_ns < LONGEST_SILENCE_NS:
                return overflow.since_ns
        return first.time_ns

    def _find_loss(self, horizon: int) -> Loss | None:
        if self._was_full:
            self._seqnos.start_at(self._started_ns)
        gaps = list(self._seqnos.gaps(self._seqnos.newest, horizon))
        reported = self._overflow.seqno if self._overflow else 0
        news = any(
            line_gap.before and (line_gap.before.seqno or 0) >= reported
            for line_gap in self._line_gaps
        )
        if not news and not (self._was_full and gaps):
            return None
        since_ns = max(horizon, gaps[-1].after_ns + 1) if gaps else horizon
        noticed_ns = max(edge.time_ns for edge in self._latest.values())
        self._overflow = Overflow(since_ns, noticed_ns, self._seqnos.newest)
        harmless = sum(
            line_gap.lost
            for line_gap in self._line_gaps
            if line_gap.after.button == LID or self._read[line_gap.after.button] > FLOOD
        )
        return None if 0 < sum(gap.lost for gap in gaps) <= harmless else Loss(since_ns)
