"""One button, from its hello until it falls silent: its polls, its edges, and its word on time."""

from typing import NamedTuple

from firmware.base.clock import MICROSECOND, ms, seconds
from firmware.inputs.wireless.clock import STAMP_DELAY_NS, Bound, Bounds
from firmware.inputs.wireless.protocol import TICKS, Poll, Report

KEEP_ALIVE_NS = ms(500)
OVERDUE_RETRY_NS = ms(100)  # for a keep-alive
LONGEST_STALL_NS = seconds(3)  # that loses nothing. It may begin just before a keep-alive
LOST_AFTER_NS = KEEP_ALIVE_NS + LONGEST_STALL_NS + 2 * OVERDUE_RETRY_NS
RETRY_NS = ms(20)  # while a verdict, an ack or the lamp waits
CLOSEST_POLLS_NS = ms(2)
BOUNCE_NS = ms(100)  # edges so close share a bound, or a tighter one would stretch their bounce


class Change(NamedTuple):
    """An edge, somewhere between two times on the box's clock."""

    earliest_ns: int
    latest_ns: int
    closed: bool


class _Sent(NamedTuple):
    poll: Poll
    at_ns: int


class Link:
    def __init__(self, first_poll: int, now: int) -> None:
        self.vouched_ns = now
        """Every edge from `began_by_ns` until this has been reported."""
        self.began_by_ns = now  # the button forgot all that came before its first poll
        self.changes: list[Change] = []  # for its owner to take
        self.bounds: Bounds | None = None  # until a poll is answered, it may be a replayed hello
        self.millivolts = 0
        self.lamp = False
        self._greeted_ns = now
        self._polls: dict[int, _Sent] = {}  # those that a report may still quote
        self._latest = self._answered = _Sent(Poll(first_poll - 1, 0, False), now - KEEP_ALIVE_NS)
        self._edges = 0
        self._clock_us = 0  # the button's, unwrapped
        self._bouncing_until_ns: int | None = None  # on the button's clock
        self._lower = Bound(0, 0)  # the one in use

    @property
    def lost_at(self) -> int:
        return self.vouched_ns + LOST_AFTER_NS

    def poll_at(self, wanted_ns: int | None) -> int:
        """When to poll next, if it is to vouch for this time."""
        latest, answered = self._latest, self._answered
        if self._is_news(latest.poll):
            return latest.at_ns + CLOSEST_POLLS_NS
        if self._is_news(answered.poll):
            due = latest.at_ns + RETRY_NS
        else:
            due = max(answered.at_ns + KEEP_ALIVE_NS, latest.at_ns + OVERDUE_RETRY_NS)
        if wanted_ns is None or wanted_ns <= self.vouched_ns:
            return due
        useful_ns = wanted_ns + STAMP_DELAY_NS + 2 * MICROSECOND
        is_on_its_way = latest.at_ns >= useful_ns and latest is not answered
        pause_ns = RETRY_NS if is_on_its_way else CLOSEST_POLLS_NS
        return min(due, max(useful_ns, latest.at_ns + pause_ns))

    def poll(self, now: int) -> Poll:
        poll = Poll(self._latest.poll.number + 1, self._edges, self.lamp)
        self._latest = self._polls[poll.number] = _Sent(poll, now)
        while self._polls[oldest := next(iter(self._polls))].at_ns < now - LOST_AFTER_NS:
            del self._polls[oldest]
        return poll

    def take(self, report: Report, arrived_ns: int) -> None:
        """In any order, and any number of times."""
        quoted = self._polls.get(report.poll)
        if not quoted or report.first > self._edges:
            return
        if quoted.poll.number > self._answered.poll.number:
            self._answered, self.millivolts = quoted, report.millivolts
        sent_ns = self._unwrapped(report.sent_ticks)
        self._clock_us = sent_ns // MICROSECOND
        polled_ns = self._unwrapped(report.polled_ticks)
        trip = Bounds(Bound(polled_ns, quoted.at_ns), Bound(sent_ns, arrived_ns))
        if not self.bounds:
            self.began_by_ns = arrived_ns
        self.bounds = bounds = self.bounds.narrowed(trip) if self.bounds else trip
        for ticks, closed in report.edges[self._edges - report.first :]:
            self._add(self._unwrapped(ticks), closed, bounds, arrived_ns)
        if self._edges >= report.total:
            self._vouch(sent_ns, bounds, arrived_ns)

    def _add(self, button_ns: int, closed: bool, bounds: Bounds, arrived_ns: int) -> None:
        self._vouch(button_ns, bounds, arrived_ns)
        self._edges += 1
        self._bouncing_until_ns = button_ns + BOUNCE_NS
        latest_ns = min(bounds.upper.latest(button_ns), arrived_ns)
        if latest_ns >= self._greeted_ns:  # or a replayed hello has brought back an old edge
            self.changes.append(Change(self.vouched_ns, latest_ns, closed))

    def _vouch(self, button_ns: int, bounds: Bounds, arrived_ns: int) -> None:
        if self._bouncing_until_ns is None or button_ns > self._bouncing_until_ns:
            self._lower = bounds.lower
        earliest_ns = min(self._lower.earliest(button_ns), arrived_ns) - STAMP_DELAY_NS
        self.vouched_ns = max(self.vouched_ns, earliest_ns)

    def _unwrapped(self, ticks: int) -> int:
        """A link is lost long before its clock has gone half way round."""
        ahead_us = (ticks - self._clock_us + TICKS // 2) % TICKS - TICKS // 2
        return (self._clock_us + ahead_us) * MICROSECOND

    def _is_news(self, told: Poll) -> bool:
        return told.acked != self._edges or told.lamp != self.lamp
