"""The few instruments and tools that every sound is made from."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 48_000
TAU = 2 * np.pi

# Each partial's ratio to the pitch, its strength, and how long it rings beside the first.
Partials = Sequence[tuple[float, float, float]]
MARIMBA: Partials = ((1, 1, 1), (2, 0.2, 0.6), (3.93, 0.4, 0.3), (9.2, 0.08, 0.1))
CELESTA: Partials = ((1, 1, 1), (2, 0.3, 0.6), (3.01, 0.12, 0.4), (5.43, 0.1, 0.15))
BELL: Partials = (
    (1, 1, 1), (1.003, 0.4, 1), (2, 0.55, 0.7),
    (2.76, 0.4, 0.45), (4.07, 0.2, 0.3), (5.4, 0.15, 0.2),
)  # fmt: skip
COIN: Partials = ((1, 1, 1), (1.59, 0.7, 0.8), (2.3, 0.5, 0.55), (2.92, 0.3, 0.4))
WOOD: Partials = ((1, 1, 1), (1.72, 0.5, 0.6), (2.9, 0.3, 0.4))


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def key_number(note: str) -> int:
    """MIDI's number for a note such as "A4" or "F#5"."""
    semitones = "C D EF G A B".index(note[0]) + note.count("#") - note.count("b")
    return semitones + 12 * (int(note[-1]) + 1)


def pitch(note: str) -> float:
    return float(440 * 2 ** ((key_number(note) - key_number("A4")) / 12))


def curve(time: Wave, *points: tuple[float, float]) -> Wave:
    """A value that passes in straight lines through (time, value) points."""
    times, values = zip(*points, strict=True)
    return np.asarray(np.interp(time, times, values))


def struck(hertz: float, ring: float, partials: Partials) -> Wave:
    """Something hit once, which falls by 60 dB in `ring` seconds."""
    time = clock(ring)
    wave = np.zeros_like(time)
    for ratio, strength, life in partials:
        if hertz * ratio < 16_000:
            wave += strength * np.sin(TAU * hertz * ratio * time) * 1e-3 ** (time / (ring * life))
    return wave * np.minimum(1, time / 0.001)


def reed(hertz: Wave, brightness: Wave | float, harmonics: int = 24) -> Wave:
    """A buzzing tone. Each harmonic is `brightness` times as strong as the one below."""
    phase = TAU * np.cumsum(hertz) / RATE
    wave = np.zeros_like(hertz)
    for number in range(1, harmonics + 1):
        wave += brightness ** (number - 1) * np.sin(number * phase)
    return wave


def horn(note: str, seconds: float, bend: float = 0, vibrato: float = 0.004) -> Wave:
    """Brass, which grows brighter as it grows louder. `bend` is in semitones, by the end."""
    time = clock(seconds)
    breath = curve(time, (0, 0), (0.025, 1), (0.6 * seconds, 0.8), (seconds, 0))
    wobble = 1 + vibrato * np.sin(TAU * 5.5 * time) * np.minimum(1, time / 0.3)
    hertz = pitch(note) * 2 ** (bend * (time / seconds) ** 2 / 12) * wobble
    return 0.5 * breath * reed(hertz, 0.35 + 0.42 * breath, harmonics=14)


def noise(seconds: float, seed: int) -> Wave:
    return np.random.default_rng(seed).standard_normal(round(seconds * RATE))


def wander(seconds: float, hertz: float, seed: int) -> Wave:
    """A smooth random drift of about ±1, whose end meets its start."""
    drift = resonate(noise(seconds, seed), (0, hertz, 1))
    return unit(drift)


def resonate(wave: Wave, *peaks: tuple[float, float, float]) -> Wave:
    """Keeps the bands given as (centre, width, gain). It wraps round, so a loop stays seamless."""
    hertz = np.fft.rfftfreq(len(wave), 1 / RATE)
    response = sum(gain / (1 + ((hertz - centre) / width) ** 2) for centre, width, gain in peaks)
    return np.fft.irfft(np.fft.rfft(wave) * response, len(wave))


def unit(wave: Wave) -> Wave:
    return wave / float(wave.std())


def together(*parts: tuple[float, Wave]) -> Wave:
    """Mixes waves that each start at their own time."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += wave
    return mixed


def tune(notes: str, step: float, ring: float, partials: Partials) -> Wave:
    played = (struck(pitch(note), ring, partials) for note in notes.split())
    return together(*((index * step, wave) for index, wave in enumerate(played)))


def in_a_cave(wave: Wave, seconds: float, wet: float) -> Wave:
    time = clock(seconds)
    echoes = resonate(noise(seconds, seed=7), (600, 2500, 1)) * 1e-3 ** (time / seconds)
    length = len(wave) + len(echoes)
    tail = np.fft.irfft(np.fft.rfft(wave, length) * np.fft.rfft(echoes, length), length)
    return together((0, wave), (0.015, wet * tail / np.linalg.norm(echoes)))


def loudness(wave: Wave) -> float:
    """The loudest fifth of a second, in dB below full scale, without what a small speaker loses."""
    window = RATE // 5
    padded = np.pad(wave, window)
    hertz = np.fft.rfftfreq(len(padded), 1 / RATE)
    heard = np.fft.irfft(np.fft.rfft(padded) * hertz**2 / (hertz**2 + 200**2), len(padded))
    energy = np.cumsum(heard**2)
    return float(10 * np.log10(np.max(energy[window:] - energy[:-window]) / window))
