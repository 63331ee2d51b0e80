"""Makes every effect and loop: python -m sounds.make_effects"""

from collections.abc import Callable
from functools import partial

import numpy as np

from firmware.model.sounds import LOOP_SECONDS, LOOPS, sound_file
from sounds import ambience, cues, ogg
from sounds.synth import RATE, Wave, loudness

PEAK = 0.75  # leaves room for the loop, or for speech, on top

# Each sound, and its loudness in dB. Speech is at about -15.
RECIPES: dict[str, tuple[Callable[[], Wave], float]] = {
    "sand": (partial(ambience.sand, LOOP_SECONDS["sand"]), -25),
    "snore1": (partial(ambience.snore, LOOP_SECONDS["snore1"], unrest=0), -26),
    "snore2": (partial(ambience.snore, LOOP_SECONDS["snore2"], unrest=0.5), -24),
    "snore3": (partial(ambience.snore, LOOP_SECONDS["snore3"], unrest=1), -22),
    "roar": (ambience.roar, -13),
    "chime": (cues.chime, -14),
    "victory": (cues.victory, -15),
    "open": (cues.buzzers_open, -16),
    "scale": (cues.scale, -17),
    "blue": (cues.blue, -16),
    "red": (cues.red, -17),
    "right": (cues.right, -16),
    "wrong": (cues.wrong, -19),
    "timeout": (cues.timeout, -17),
    "start": (cues.start, -17),
    "dream": (cues.dream, -17),
    "nightmare": (cues.nightmare, -17),
    "warning": (cues.warning, -19),
    "doubt": (cues.doubt, -19),
    "refusal": (cues.refusal, -20),
    "leave": (cues.leave, -20),
    "undo": (cues.undo, -20),
    "goodbye": (cues.goodbye, -19),
    "tick": (cues.tick, -27),
    **{f"hold{step}": (partial(cues.hold, step), -25) for step in range(1, 4)},
    **{f"note{seat}": (partial(cues.note, seat), -22) for seat in range(1, 11)},
}


def make(name: str) -> Wave:
    recipe, decibels = RECIPES[name]
    wave = recipe()
    wave = wave * min(10 ** ((decibels - loudness(wave)) / 20), PEAK / np.abs(wave).max())
    if name in LOOPS:
        return wave
    wave = wave[: np.flatnonzero(np.abs(wave) > 0.001)[-1]]
    return wave * np.minimum(1, np.arange(len(wave))[::-1] / (0.005 * RATE))


def main() -> None:
    for name in RECIPES:
        wave = make(name)
        sound_file(name).write_bytes(ogg.encode(wave, RATE, "VORBIS", compression=0.5))
        print(f"{name:10} {len(wave) / RATE:4.1f} s {loudness(wave):6.1f} dB")


if __name__ == "__main__":
    main()
