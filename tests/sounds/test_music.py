"""Measures the tunes that ship, and the sand that they play under."""

from shutil import which

import numpy as np
import pytest
import soundfile

from firmware.lights.victory import VICTORY_SECONDS
from firmware.model.sounds import ATTACK_SECONDS, ENDINGS, FOLDER, TIPTOE_SECONDS, TUNES, sound_file
from firmware.modes.dragon.fire import FIRE_SECONDS
from sounds.make_music import SCORES, make
from sounds.score import SOUND_FONT
from sounds.synth import RATE, loudness
from tests.needs import needs


def read(name):
    wave, rate = soundfile.read(sound_file(name))
    assert (rate, wave.ndim) == (RATE, 1)
    return wave


def to_old_ears(wave):
    """With nothing left above 2 kHz."""
    kept = np.fft.rfftfreq(len(wave), 1 / RATE) < 2000
    return np.fft.irfft(np.fft.rfft(wave) * kept, len(wave))


def levels(wave, seconds):
    """The decibels of each stretch of this length."""
    size = round(seconds * RATE)
    return 20 * np.log10(wave[: len(wave) // size * size].reshape(-1, size).std(axis=1))


def test_every_tune_has_a_score_and_a_file_and_together_they_are_small():
    files = list((FOLDER / "music").glob("*.ogg"))
    assert set(SCORES) == {file.stem for file in files} == TUNES
    assert sum(file.stat().st_size for file in files) < 4_000_000


@pytest.mark.parametrize("name", SCORES)
def test_all_the_parts_of_a_tune_end_together(name):
    assert len({part.beats for part in SCORES[name][0].parts}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("name", SCORES)
def test_a_file_is_what_its_notes_make_at_its_loudness(name):
    needs(which("fluidsynth") and SOUND_FONT.exists(), "fluidsynth and fluid-soundfont-gm")
    shipped = read(name)
    assert np.corrcoef(shipped, make(name))[0, 1] > 0.95
    assert loudness(shipped) == pytest.approx(SCORES[name][1], abs=1)
    assert np.abs(shipped).max() < 0.5


@pytest.mark.parametrize("name", sorted(TUNES - ENDINGS.keys()))
def test_a_tune_that_loops_has_no_click_at_its_seam(name):
    wave = read(name)
    jolts = np.abs(np.diff(np.concatenate([wave[-RATE // 4 :], wave[: RATE // 4]]), 2))
    assert jolts[RATE // 4 - 2 : RATE // 4].max() <= max(np.percentile(jolts, 99), 0.002)


@pytest.mark.parametrize(
    ("name", "lights"),
    [("won", VICTORY_SECONDS), ("robbed", VICTORY_SECONDS), ("woken", FIRE_SECONDS)],
)
def test_an_ending_follows_its_effect_and_dies_away_with_its_lights(name, lights):
    wave = read(name)
    assert len(wave) == lights * RATE
    assert np.abs(wave[: round(ATTACK_SECONDS[ENDINGS[name]] * RATE)]).max() < 0.001
    assert np.abs(wave[-100:]).max() < 0.001


def test_the_sand_loses_little_without_its_treble():
    sand = read("sand")
    assert 20 * np.log10(sand.std() / to_old_ears(sand).std()) < 1


@pytest.mark.parametrize("name", TIPTOE_SECONDS)
def test_old_ears_always_hear_the_sand_over_a_tiptoe_theme_that_stays_even(name):
    theme = to_old_ears(read(name))
    assert len(theme) == round(TIPTOE_SECONDS[name] * RATE)
    assert levels(theme, 0.5).max() < levels(to_old_ears(read("sand")), 0.5).min()
    assert np.ptp(levels(theme, TIPTOE_SECONDS[name] / 4)) < 2
