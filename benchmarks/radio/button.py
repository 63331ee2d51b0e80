"""A button that keeps the same contract as firmware/wireless_button/, on a clock of its own."""

from collections import deque
from functools import partial

from benchmarks.radio.air import HEALTHY, Air
from firmware.base.clock import MICROSECOND, ms, seconds
from firmware.inputs.wireless import protocol
from firmware.inputs.wireless.protocol import EDGE, HEADER, POLL, REPORT, TICKS, Kind

HELLO_NS = ms(250)
RESEND_NS = ms(30)
GIVE_UP_NS = seconds(3.7)
INTERRUPT_NS = (5 * MICROSECOND, 100 * MICROSECOND)  # from an edge until it is stamped
NOTICE_NS = ms(2)  # from an edge until the main loop reports it


class SimulatedButton:
    def __init__(self, air: Air, button_id: bytes, key: bytes, drift_ppm: float = 0) -> None:
        self.id, self.key = button_id, key
        self.address = ("button", len(air.stations))
        self.up = self.down = HEALTHY
        self.give_up_ns = GIVE_UP_NS
        self.millivolts = 4500
        self.lamp = False
        self.sent: deque[bytes] = deque(maxlen=1000)  # as an eavesdropper would have them
        self._air = air
        self._rate = 1 + drift_ppm / 1e6
        self._nonce: bytes | None = None  # while it is off
        self._poll: int | None = None  # while it has no link
        self._booted_ns = self._boot_ticks = 0
        self._stamped_ns = self._polled_ns = self._reported_ns = 0
        self._edges: list[bytes] = []  # those not yet acked
        self._acked = 0
        self._is_resending = False
        air.stations[self.address] = self

    def switch_on(self, ticks: int = 0) -> None:
        self._booted_ns, self._boot_ticks = self._air.now, ticks
        self._start_afresh()

    def switch_off(self) -> None:
        self._nonce, self._poll, self.lamp = None, None, False

    def move(self, closed: bool, at_ns: int) -> None:
        """Its contact's moves must be given in the order of time."""
        self._stamped_ns = max(self._stamped_ns, at_ns + self._air.rng.randint(*INTERRUPT_NS))
        self._air.at(self._stamped_ns, partial(self._stamp, closed))

    def receive(self, data: bytes) -> None:
        signed, given = data[: -protocol.SIGNATURE_BYTES], data[-protocol.SIGNATURE_BYTES :]
        if not self._nonce or not signed.startswith(self._header(Kind.POLL)):
            return
        number, acked, lamp = POLL.unpack_from(signed, HEADER.size)
        if given != protocol.signature(signed, self.key) or number <= (self._poll or -1):
            return
        self._poll, self._polled_ns, self.lamp = number, self._air.now, bool(lamp)
        if acked > self._acked:
            del self._edges[: acked - self._acked]
            self._acked = acked
        self._report()

    def _start_afresh(self) -> None:
        self.switch_off()
        self._nonce = self._air.rng.randbytes(8)
        self._edges, self._acked, self._is_resending = [], 0, False
        self._watch_link(self._nonce)

    def _watch_link(self, nonce: bytes) -> None:
        now = self._air.now
        if nonce != self._nonce:
            return
        if self._poll is None:
            self._send(Kind.HELLO, b"")
            self._air.at(now + HELLO_NS, partial(self._watch_link, nonce))
        elif now < self._polled_ns + self.give_up_ns:
            self._air.at(self._polled_ns + self.give_up_ns, partial(self._watch_link, nonce))
        else:
            self._start_afresh()

    def _stamp(self, closed: bool) -> None:
        if self._poll is None:
            return
        self._edges.append(EDGE.pack(self._ticks(self._air.now), closed))
        if not self._is_resending:
            self._is_resending, self._reported_ns = True, self._air.now - RESEND_NS
            notice_ns = self._air.rng.randrange(NOTICE_NS)
            self._air.at(self._air.now + notice_ns, partial(self._resend, self._nonce))

    def _resend(self, nonce: bytes | None) -> None:
        if nonce != self._nonce:
            return
        self._is_resending = bool(self._edges)
        if self._edges:
            if self._air.now >= self._reported_ns + RESEND_NS:
                self._report()
            self._air.at(self._reported_ns + RESEND_NS, partial(self._resend, nonce))

    def _report(self) -> None:
        self._reported_ns = self._air.now
        clock = self._ticks(self._polled_ns), self._ticks(self._air.now)
        total = self._acked + len(self._edges)
        head = REPORT.pack(self._poll, *clock, self.millivolts, total, self._acked)
        self._send(Kind.REPORT, head + b"".join(self._edges[: protocol.MOST_EDGES]))

    def _send(self, kind: Kind, body: bytes) -> None:
        signed = self._header(kind) + body
        self.sent.append(signed + protocol.signature(signed, self.key))
        self._air.to_box(self.sent[-1], self.address, self.up)

    def _header(self, kind: Kind) -> bytes:
        return HEADER.pack(protocol.VERSION, kind, self.id, self._nonce)

    def _ticks(self, time_ns: int) -> int:
        elapsed_us = int((time_ns - self._booted_ns) * self._rate) // MICROSECOND
        return (self._boot_ticks + elapsed_us) % TICKS
