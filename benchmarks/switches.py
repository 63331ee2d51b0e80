"""Switches for races: made up, or measured by adamfk for Bouncy Button.

The measured ones (github.com/adamfk/bouncy-button) are not shipped. STEADY and WORN are made up,
with about the same shares and lengths of each kind of bounce.
"""

import csv
import math
import random
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firmware.base.clock import MICROSECOND, ms
from firmware.model.edges import Button, Edge

Offsets = list[int]
"""The edges of one press or release, in ns from its first. Every second one goes back."""


class Switch(NamedTuple):
    press: Callable[[random.Random], Offsets]
    release: Callable[[random.Random], Offsets]

    def tap(self, button: Button, at_ns: int, held_ns: int, rng: random.Random) -> list[Edge]:
        """It is held from when it has settled."""
        down = edges_of(self.press(rng), button, True, at_ns)
        return down + edges_of(self.release(rng), button, False, down[-1].time_ns + held_ns)


def edges_of(offsets: Offsets, button: Button, closed: bool, at_ns: int) -> list[Edge]:
    return [Edge(at_ns + ns, button, closed == (n % 2 == 0)) for n, ns in enumerate(offsets)]


def log_uniform(low: float, high: float, rng: random.Random) -> float:
    return math.exp(rng.uniform(math.log(low), math.log(high)))


def _rattle(longest_ms: float, most_rebounds: int, rng: random.Random) -> Offsets:
    moments = range(MICROSECOND, ms(longest_ms), 400)
    return [0, *sorted(rng.sample(moments, 2 * rng.randint(0, most_rebounds)))]


def _brief(rng: random.Random) -> Offsets:
    return [0] if rng.random() < 0.4 else _rattle(log_uniform(0.03, 3.5, rng), 12, rng)


def _interrupted(offsets: Offsets, after_ms: float, for_ms: float, rng: random.Random) -> Offsets:
    back_ns = offsets[-1] + ms(after_ms)
    return [*offsets, back_ns, *(back_ns + ms(for_ms) + ns for ns in _brief(rng))]


def _worn_press(rng: random.Random) -> Offsets:
    """One in 20 begins with a touch, and one in five drops out, some more than once."""
    offsets = _brief(rng)
    if rng.random() < 0.05:
        offsets = _interrupted(offsets, rng.uniform(0.1, 4), rng.uniform(2, 10), rng)
    chance = 0.22
    while rng.random() < chance:
        offsets = _interrupted(offsets, log_uniform(8, 85, rng), rng.uniform(10, 85), rng)
        chance = 0.25
    return offsets


def _worn_release(rng: random.Random) -> Offsets:
    """One in seven closes again for a while."""
    if rng.random() < 0.15:
        return _interrupted(_brief(rng), log_uniform(0.2, 13, rng), rng.uniform(3, 33), rng)
    return _brief(rng)


def bouncing_for(longest_ms: float) -> Switch:
    """Up to four rebounds, anywhere in that time."""
    return Switch(partial(_rattle, longest_ms, 4), partial(_rattle, longest_ms, 4))


def rattling_for(length_ms: float) -> Switch:
    """About an edge a millisecond, for all of that time."""

    def rattle(rng: random.Random) -> Offsets:
        moments = range(MICROSECOND, ms(length_ms), 400)
        return [0, *sorted(rng.sample(moments, 2 * round(length_ms / 2)))]

    return Switch(rattle, _brief)


STEADY = Switch(partial(_rattle, 1.1, 34), partial(_rattle, 0.02, 1))
WORN = Switch(_worn_press, _worn_release)


def read_captures(path: Path) -> dict[str, list[Offsets]]:
    """The presses and the releases in a CSV file with the columns capture, kind and time_ns."""
    captures: dict[str, dict[str, Offsets]] = defaultdict(lambda: defaultdict(list))
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            captures[row["kind"]][row["capture"]].append(int(row["time_ns"]))
    return {kind: list(each.values()) for kind, each in captures.items()}


def measured(presses: list[Offsets], releases: list[Offsets]) -> Switch:
    return Switch(lambda rng: rng.choice(presses), lambda rng: rng.choice(releases))
