"""Stamps and numbers every edge of the switch. Debouncing is the box's job."""

import time
from array import array

from clock import TICKS_MASK
from machine import Pin

KEPT = 512  # edges; a newer one overwrites the oldest


class Switch:
    def __init__(self, gpio: int) -> None:
        self.total = 0  # only the interrupt adds to it
        self._ticks = array("i", [0] * KEPT)
        self._closed = bytearray(KEPT)
        pin = Pin(gpio, Pin.IN, Pin.PULL_UP)
        pin.irq(self._stamp, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def forget(self) -> None:
        self.total = 0

    def edges(self, first: int, end: int) -> list[tuple[int, int]]:
        """Each one's ticks, and 1 if the contact was closed."""
        slots = [number % KEPT for number in range(first, end)]
        edges = [(self._ticks[slot], self._closed[slot]) for slot in slots]
        if self.total - first > KEPT:  # asked last, as the interrupt may strike while we copy
            raise OverflowError("too many edges")
        return edges

    def _stamp(self, pin: Pin) -> None:
        """A hard interrupt: it must not allocate."""
        now = time.ticks_us()
        slot = self.total % KEPT
        self._ticks[slot] = now & TICKS_MASK
        self._closed[slot] = 1 - pin.value()
        self.total += 1
