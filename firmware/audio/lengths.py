"""How long speech lasts, known without playing it."""

import subprocess
import wave
from contextlib import suppress
from functools import cache, lru_cache

import msgspec

from firmware.audio import svox
from firmware.audio.voice import clip_name, stand_in_clip
from firmware.base.words import Fragment
from firmware.model.sounds import LENGTHS

LETTER_SECONDS = 0.07


def estimated_seconds(fragment: Fragment) -> float:
    """Exact for a clip that ships, and a guess for users' words. It never waits for SVOX."""
    length = _shipped_seconds(fragment)
    return len(fragment.text) * LETTER_SECONDS if length is None else length


@lru_cache(maxsize=256)
def rendered_seconds(fragment: Fragment) -> float:
    """Exact for users' words too: SVOX says them, or else their stand-ins are measured."""
    if (length := _shipped_seconds(fragment)) is not None:
        return length
    with suppress(OSError, EOFError, wave.Error, subprocess.SubprocessError):
        if samples := svox.say(fragment.text, fragment.language):
            return len(samples) / svox.RATE
    stand_ins = (stand_in_clip(text, fragment.language) for text in fragment.instead)
    return sum(_lengths().get(clip.stem, 0) for clip in stand_ins)


def _shipped_seconds(fragment: Fragment) -> float | None:
    return _lengths().get(clip_name(fragment.text, fragment.language, fragment.speaker))


@cache
def _lengths() -> dict[str, float]:
    return msgspec.json.decode(LENGTHS.read_bytes(), type=dict[str, float])
