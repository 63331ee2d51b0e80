"""The voltage on VSYS, a third of which reaches GP29.

GP29 is also the clock of the radio's SPI. The driver takes the pin back for each transfer, and
ends each with GP25 high, which connects VSYS. This code never runs during a transfer, so it
cannot harm the radio. A transfer can spoil a reading, though, by leaving the pin low. Masking
interrupts would prevent that, but would make stamps late, so the highest of a few is taken.
"""

import time

from clock import Timer
from machine import ADC, Pin

VSYS_GPIO = 29
FULL_SCALE_MILLIVOLTS = 3 * 3300
LEAST_MILLIVOLTS = 1800  # a Pico does not run on less
SAMPLES = 3
SETTLE_US = 300
EVERY_MS = 5000


class Battery:
    def __init__(self) -> None:
        self.millivolts = 0  # unknown
        self._fresh = Timer(EVERY_MS)

    def measure_if_due(self) -> None:
        if self._fresh.is_over():
            self.measure()

    def measure(self) -> None:
        self._fresh.restart()
        Pin("WL_GPIO2", Pin.IN).value()  # wakes the radio's chip, as Raspberry Pi's example does
        millivolts = max(_sample() for _ in range(SAMPLES))
        if millivolts >= LEAST_MILLIVOLTS:
            self.millivolts = millivolts


def _sample() -> int:
    adc = ADC(VSYS_GPIO)  # only a new one takes the pin from the radio
    time.sleep_us(SETTLE_US)
    return adc.read_u16() * FULL_SCALE_MILLIVOLTS // 0xFFFF
