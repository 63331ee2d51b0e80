"""Made-up contact bounce, for bots, tests and benchmarks."""

import random

from firmware.base.clock import MICROSECOND
from firmware.model.edges import Button, Edge

LONGEST_US = 4000
FIRST_TOUCH_US = 250  # well over the length of a spike


def bouncy(button: Button, closed: bool, at_ns: int, rng: random.Random) -> list[Edge]:
    """A transition that begins at `at_ns`, rebounds up to four times, and is over within 4 ms."""
    rebounds = sorted(rng.sample(range(1, LONGEST_US), 2 * rng.randint(0, 4)))
    offsets = [0, *(max(at, FIRST_TOUCH_US + index) for index, at in enumerate(rebounds))]
    return [
        Edge(at_ns + offset * MICROSECOND, button, closed == (index % 2 == 0))
        for index, offset in enumerate(offsets)
    ]
