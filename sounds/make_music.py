"""Renders every tune: python -m sounds.make_music"""

import numpy as np

from firmware.model.sounds import ENDINGS, sound_file
from sounds import ogg, tunes
from sounds.score import Score, render
from sounds.synth import RATE, Wave, loudness

# Each tune, and its loudness in dB. Speech is at about -15, and the sand at -25.
SCORES: dict[str, tuple[Score, float]] = {
    "lullaby": (tunes.lullaby(), -25),
    **{f"tiptoe{unrest}": (tunes.tiptoe(unrest), -30) for unrest in (1, 2, 3)},
    "won": (tunes.won(), -19),
    "robbed": (tunes.robbed(), -19),
    "woken": (tunes.woken(), -19),
}


def make(name: str) -> Wave:
    score, decibels = SCORES[name]
    wave, ring = np.split(render(score), [round(score.seconds * RATE)])
    if name in ENDINGS:
        wave *= np.minimum(1, np.arange(len(wave))[::-1] / (0.5 * RATE))
    else:
        wave[: len(ring)] += ring  # a loop's last notes ring on into its start
    return wave * 10 ** ((decibels - loudness(wave)) / 20)


def main() -> None:
    for name in SCORES:
        wave = make(name)
        sound_file(name).write_bytes(ogg.encode(wave, RATE, "VORBIS", compression=0.5))
        print(f"{name:10} {len(wave) / RATE:4.1f} s {loudness(wave):6.1f} dB")


if __name__ == "__main__":
    main()
