"""The music, as the real mixer plays it."""

import numpy as np
import pytest
import soundfile

from firmware.audio import mixer
from firmware.audio.mixer import RATE
from firmware.base.words import LINE_PAUSE, line
from firmware.model.sounds import TIPTOE_SECONDS, sound_file
from tests.firmware.audio.studio import until
from tests.firmware.audio.test_speaker import SAND, clip, find

pytestmark = pytest.mark.slow

SEVENTY_SEVEN = line("box.minus", number=77)


def tune(name):
    return soundfile.read(sound_file(name))[0]


def decibels(wave, beside):
    return 20 * np.log10(wave.std() / beside.std())


def share_of(loop, stretch):
    """What a loop adds to a stretch of the recording, wherever it had got to."""
    laps = np.concatenate([loop, loop[: len(stretch)]])
    at, _ = find(stretch, laps)
    part = laps[at % len(loop) :][: len(stretch)]
    return part * (part @ stretch) / (part @ part)


def join_tunes_at(monkeypatch, second):
    monkeypatch.setattr(mixer, "_position", lambda name: second)


def test_a_tune_goes_round_with_no_gap_and_then_fades_to_silence(studio, monkeypatch):
    join_tunes_at(monkeypatch, TIPTOE_SECONDS["tiptoe3"] - 1.5)
    studio.roll()
    studio.show(music="tiptoe3")
    until(lambda: studio.heard().any())
    studio.record(2.3)
    studio.show()
    studio.let_it_finish()
    studio.record(0.5)
    heard = studio.cut()

    theme = tune("tiptoe3")
    seam = np.concatenate([theme[-RATE // 2 :], theme[: RATE // 2]])
    at, _ = find(seam, heard)
    assert np.abs(heard[at : at + RATE] - seam).max() < 0.002
    assert not heard[-RATE // 5 :].any()


def test_a_tiptoe_theme_keeps_to_the_clock_that_the_dragon_breathes_by(monkeypatch):
    monkeypatch.setattr(mixer.time, "monotonic", lambda: 5 * TIPTOE_SECONDS["tiptoe2"] + 7)
    assert (mixer._position("tiptoe2"), mixer._position("lullaby")) == (pytest.approx(7), 0)


@pytest.mark.parametrize("volume", [1, 0.4])
def test_the_sand_is_heard_over_the_busiest_theme(studio, monkeypatch, volume):
    join_tunes_at(monkeypatch, 4)
    studio.roll()
    studio.show(ambience="sand", music="tiptoe3", volume=volume)
    until(lambda: studio.heard().any())
    studio.record(1.6)
    both = studio.cut()[-RATE:]

    sand = share_of(SAND, both)
    music = share_of(tune("tiptoe3"), both - sand)
    assert 3 < decibels(sand, beside=music) < 9


@pytest.mark.parametrize(
    ("name", "sounds", "clear_by"),
    [("lullaby", (), 18), ("tiptoe3", (), 18), ("won", ("victory",), 12)],
)
def test_speech_stands_clear_of_the_music(studio, monkeypatch, name, sounds, clear_by):
    join_tunes_at(monkeypatch, 4)
    monkeypatch.setattr(mixer.Mixer, "play", lambda self, effect: 0)  # to measure the tune alone
    studio.roll()
    studio.show(music=name, sounds=sounds)
    studio.show(music=name, speech=(SEVENTY_SEVEN,))
    heard = studio.cut()

    words = clip("77")
    at, strength = find(words, heard)
    beneath = heard[at : at + len(words)] - strength * words
    music = share_of(tune(name), beneath)
    assert clear_by < decibels(strength * words, beside=music) < 30


def test_an_endings_tune_starts_with_its_effect_and_never_without(studio):
    studio.roll()
    studio.show(music="won")
    studio.record(3)
    assert not studio.heard().any()
    studio.show()
    studio.show(music="won", sounds=("victory",))
    studio.let_it_finish()
    studio.record(0.8)
    heard = studio.cut()

    fanfare_at, _ = find(tune("victory"), heard)
    march_at, strength = find(tune("won")[3 * RATE : 4 * RATE], heard)
    assert (march_at - fanfare_at) / RATE == pytest.approx(3, abs=0.1)
    assert strength == pytest.approx(1, abs=0.1)


def test_a_gentle_pace_leaves_a_longer_pause(studio):
    studio.roll()
    studio.show(speech=(SEVENTY_SEVEN, line("box.minus", number=98)), pause_scale=2)
    heard = studio.cut()
    ended = find(clip("77"), heard)[0] + len(clip("77"))
    assert not heard[ended + RATE // 20 : ended + round(1.8 * LINE_PAUSE * RATE)].any()
    assert find(clip("98"), heard)[0] > ended + 2 * LINE_PAUSE * RATE


def test_a_tune_that_cannot_be_read_is_skipped(studio, monkeypatch, caplog):
    studio.roll()
    monkeypatch.setattr(mixer, "sound_file", lambda name: studio.folder / "missing.ogg")
    studio.show(music="lullaby", sounds=("chime",))
    assert find(tune("chime"), studio.cut())[1] == pytest.approx(1, abs=0.03)
    assert "skipping a tune" in caplog.text
