"""The sounds that ship with the box."""

from importlib.resources import files
from pathlib import Path

FOLDER = Path(str(files("firmware.sounds")))
LENGTHS = FOLDER / "speech-lengths.json"  # of each clip, in seconds

# A snore lasts one breath, and the dragon on the strip breathes to the same count.
LOOP_SECONDS = {"sand": 6.0, "snore1": 4.8, "snore2": 3.6, "snore3": 2.4}

# How long each effect has the speaker to itself before speech may start over its tail.
ATTACK_SECONDS = {
    "blue": 0.5,
    "chime": 0.9,
    "doubt": 0.55,
    "dream": 0.9,
    "goodbye": 1.0,
    "leave": 0.3,
    "nightmare": 1.0,
    "open": 0.2,
    "red": 0.9,
    "refusal": 0.35,
    "right": 0.4,
    "roar": 2.4,
    "scale": 0.35,
    "start": 0.7,
    "tick": 0.08,
    "timeout": 0.7,
    "undo": 0.35,
    "victory": 2.0,
    "warning": 0.5,
    "wrong": 0.5,
    **{f"hold{step}": 0.08 for step in range(1, 4)},
    **{f"note{seat}": 0.25 for seat in range(1, 11)},
}

LOOPS = frozenset(LOOP_SECONDS)
EFFECTS = frozenset(ATTACK_SECONDS)

# A tiptoe theme lasts a whole number of breaths, so the dragon on the strip breathes in time.
BREATHS_IN_A_TIPTOE = 8
TIPTOE_SECONDS = {f"tiptoe{n}": BREATHS_IN_A_TIPTOE * LOOP_SECONDS[f"snore{n}"] for n in (1, 2, 3)}
ENDINGS = {"won": "victory", "robbed": "victory", "woken": "roar"}  # each starts with this effect
TUNES = frozenset({"lullaby", *TIPTOE_SECONDS, *ENDINGS})


def sound_file(name: str) -> Path:
    """Raises KeyError unless the name is one of EFFECTS, LOOPS or TUNES."""
    if name in TUNES:
        return FOLDER / "music" / f"{name}.ogg"
    if name not in EFFECTS | LOOPS:
        raise KeyError(name)
    return FOLDER / f"{name}.ogg"
