"""The clock that the box is told of, and timers for the button's own use."""

import time

TICKS_MASK = 0x3FFFFFFF  # a Pico's ticks wrap here, and it is the most that needs no allocation


def ticks() -> int:
    return time.ticks_us() & TICKS_MASK


class Timer:
    def __init__(self, length_ms: int) -> None:
        self._length_ms = length_ms
        self.restart()

    def restart(self) -> None:
        self._started_ms = time.ticks_ms()

    def is_over(self) -> bool:
        return time.ticks_diff(time.ticks_ms(), self._started_ms) >= self._length_ms
