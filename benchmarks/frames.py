"""How long a frame takes to draw and encode: python -m benchmarks.frames"""

import time
from statistics import median, quantiles

from benchmarks.races import print_table
from firmware.base.clock import MILLISECOND, SECOND
from firmware.lights.draw import draw
from firmware.lights.wire import CHIPS, StripEncoder
from firmware.model import scene
from firmware.modes.dragon.fire import Fire
from firmware.modes.dragon.pictures import SleepingDragon
from firmware.settings.values import build

PIXELS = 144
FRAMES = 400  # spread over each picture's first two seconds, where it moves the most

SAND = scene.Sand(0, 90 * SECOND)
SCORES = scene.Scores((2, 1, 0, -1, 2, 1, 2, -2, 1, 3), target=3)
LAMPS: dict[int, scene.Lamp] = {seat: scene.Blink(scene.GOLD) for seat in range(2, 11)}
PICTURES: dict[str, scene.Picture] = {
    "breathing": SleepingDragon(8, 3, 3, -10 * SECOND),
    "nightmare": SleepingDragon(8, 5, 6, 0, SAND),
    "sand": SAND,
    "scores": SCORES,
    "verdict": scene.Verdict(SCORES, 4, scene.BLUE, 0),
    "fire": Fire(0),
    "victory": scene.Victory(0),
}


def measure(picture: scene.Picture, chip: str) -> list[float]:
    """Milliseconds of this thread's CPU for each frame, with ten lamps and the limit at work."""
    wire = StripEncoder(
        build({"strip.type": chip, "strip.pixels": PIXELS, "strip.max_milliamps": 500})
    )
    shown = scene.Scene(picture, {1: SAND, **LAMPS})
    times = []
    for frame in range(FRAMES):
        began = time.thread_time_ns()
        wire.encode(draw(shown, 2 * SECOND * frame // FRAMES, PIXELS), brightness=1)
        times.append((time.thread_time_ns() - began) / MILLISECOND)
    return times


def row(name: str) -> list[str]:
    runs = (measure(PICTURES[name], chip) for chip in CHIPS)
    return [name, *(f"{median(run):.2f} / {quantiles(run, n=100)[-1]:.2f}" for run in runs)]


def main() -> None:
    print(f"Drawing and encoding {PIXELS} pixels, in ms: median / p99")
    print_table(["Picture", *CHIPS], map(row, PICTURES))


if __name__ == "__main__":
    main()
