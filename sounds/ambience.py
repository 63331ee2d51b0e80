"""The sand and the dragon."""

import math

import numpy as np

from sounds.synth import (
    RATE,
    TAU,
    Wave,
    clock,
    curve,
    in_a_cave,
    noise,
    reed,
    resonate,
    together,
    unit,
    wander,
)


def sand(seconds: float) -> Wave:
    """Thousands of grains: a fine stream on the heap, and a few that tick against the glass.

    It is made on a circle, so a grain that falls at the end rings on into the start.
    """
    chance = np.random.default_rng(1)
    length = round(seconds * RATE)

    def grains(a_second: float, hertz: float, width: float) -> Wave:
        count = round(a_second * seconds)
        sizes = np.minimum(chance.lognormal(0, 0.6, count), 3) * chance.choice((-1, 1), count)
        falls = np.zeros(length)
        np.add.at(falls, chance.integers(0, length, count), sizes)
        return resonate(falls, (hertz, width, 1)) * math.sqrt(RATE / width)

    # Most of it lies under 2 kHz, which old ears still hear. The hiss only makes it sand.
    patter = sum(grains(90, hertz, 350) for hertz in (650, 950, 1250, 1550))
    hiss = sum(grains(260, hertz, 700) for hertz in (2400, 3400, 4600, 6000, 7800))
    glass = sum(grains(9, hertz, 110) for hertz in (1100, 1300, 1500, 1700, 1850, 3700))
    heap = unit(np.asarray(patter)) + 0.45 * unit(np.asarray(hiss))
    stream = unit(heap) * (1 + 0.14 * wander(seconds, 9, seed=2))
    falling = stream + 0.45 * unit(np.asarray(glass))
    swell = np.sqrt(resonate(falling**2, (0, 1.5, 1)))  # evened out, or it would mark each lap
    return np.asarray(falling / swell)


def snore(seconds: float, unrest: float) -> Wave:
    """One breath: a rattle on the way in, and a sigh on the way out, with a whistle when calm."""
    turn = clock(seconds) / seconds
    inward = curve(turn, (0.03, 0), (0.2, 0.7), (0.38, 1), (0.48, 0)) ** 1.5
    outward = curve(turn, (0.53, 0), (0.62, 1), (0.75, 0.6), (0.96, 0)) ** 1.5

    flaps = (24 + 9 * unrest) * (1 + 0.4 * inward + 0.05 * wander(seconds, 8, seed=3))
    palate = reed(flaps, 0.96, harmonics=70)
    air = noise(seconds, seed=4) * (1 + np.cos(TAU * np.cumsum(flaps) / RATE)) ** 2
    throat = ((190, 70, 1), (480 + 90 * unrest, 120, 0.9), (1050, 200, 0.25 + 0.25 * unrest))
    rattle = unit(resonate(unit(palate) + 0.6 * unit(air), *throat))
    snorts = 1 - 0.55 * unrest * np.sin(TAU * 4 * turn) ** 2

    sigh = unit(resonate(noise(seconds, seed=5), (700, 260, 1), (1500, 400, 0.4)))
    whistle = reed(curve(turn, (0.53, 1050), (0.96, 620)), 0.1, harmonics=2)
    mutter = curve(turn, (0.53, 120), (0.96, 75)) * (1 + 0.04 * wander(seconds, 14, seed=6))
    growl = unit(resonate(reed(mutter, 0.85), (380, 120, 1), (820, 150, 0.5)))
    out = 0.3 * sigh + 0.22 * (1 - unrest) * whistle + 0.55 * unrest * growl
    breath: Wave = inward * rattle * snorts + outward * out
    return np.tanh(0.45 * breath)


def roar() -> Wave:
    """A startled snort, jaws that open on a growl, and the rush and crackle of fire."""
    seconds = 3.4
    time = clock(seconds)
    snort = unit(resonate(noise(seconds, seed=8), (420, 200, 1), (1200, 300, 0.5)))
    snort *= (1 + np.sin(TAU * 38 * time)) * curve(time, (0, 0), (0.14, 0.45), (0.22, 0))

    hertz = curve(time, (0.3, 70), (0.7, 150), (1.5, 125), (2.5, 55))
    hertz *= 1 + 0.025 * wander(seconds, 15, seed=9)
    cords = reed(hertz, 0.93, 45) + 0.7 * reed(hertz / 2, 0.93, 60) + 0.5 * reed(hertz * 1.41, 0.9)
    cords = (unit(cords) + 0.3 * noise(seconds, seed=10)) * (1 + 0.5 * np.sin(TAU * 31 * time))
    closed = unit(resonate(cords, (300, 100, 1), (700, 120, 0.4)))
    wide = unit(resonate(cords, (720, 170, 1), (1180, 200, 0.9), (2500, 350, 0.4)))
    jaws = curve(time, (0.3, 0), (0.7, 1), (1.5, 0.9), (2.3, 0))
    voice = np.tanh(jaws * wide + (1 - jaws) * closed)
    voice *= curve(time, (0.28, 0), (0.5, 1.3), (1.6, 1.2), (2.5, 0))

    rush = unit(resonate(noise(seconds, seed=11), (400, 900, 1)))
    sparks = np.where(noise(seconds, seed=12) > 3.3, noise(seconds, seed=13), 0)
    flames = 0.18 * rush + 0.07 * unit(resonate(sparks, (2800, 1200, 1)))
    flames *= curve(time, (0.4, 0), (1.3, 1), (2.3, 0.8), (seconds, 0))
    return in_a_cave(np.tanh(together((0, snort), (0, voice), (0, flames))), 1.0, wet=0.2)
