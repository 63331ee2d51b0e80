"""Measures the sound files that ship."""

import io
from itertools import pairwise

import numpy as np
import pytest
import soundfile

from firmware.model.sounds import ATTACK_SECONDS, EFFECTS, FOLDER, LOOP_SECONDS, LOOPS, sound_file
from sounds import ogg
from sounds.make_effects import RECIPES, make
from sounds.synth import RATE, loudness


def read(name):
    wave, rate = soundfile.read(sound_file(name))
    assert (rate, wave.ndim) == (RATE, 1)
    return wave


def strongest_hertz(wave):
    return np.abs(np.fft.rfft(wave, RATE)).argmax()


def test_every_name_has_a_recipe_and_a_file_and_no_file_is_left_over():
    assert set(RECIPES) == {file.stem for file in FOLDER.glob("*.ogg")} == EFFECTS | LOOPS


def test_only_a_sounds_name_gives_a_file():
    with pytest.raises(KeyError):
        sound_file("../sounds/chime")


@pytest.mark.parametrize("name", RECIPES)
def test_a_file_is_what_its_recipe_makes_at_its_loudness_and_unclipped(name):
    shipped, made = read(name), make(name)
    assert len(shipped) == pytest.approx(len(made), abs=RATE // 100)
    common = min(len(shipped), len(made))
    assert np.corrcoef(shipped[:common], made[:common])[0, 1] > 0.95
    assert loudness(shipped) == pytest.approx(RECIPES[name][1], abs=1.5)
    assert np.abs(shipped).max() < 0.85


@pytest.mark.parametrize("name", sorted(EFFECTS))
def test_an_effect_starts_at_once_and_ends_without_a_click(name):
    wave = read(name)
    assert np.abs(wave[: RATE // 20]).max() > 0.005
    assert np.abs(wave[-10:]).max() < 0.02
    assert ATTACK_SECONDS[name] < len(wave) / RATE + 0.1


@pytest.mark.parametrize("name", sorted(LOOPS))
def test_a_loop_has_no_click_at_its_seam(name):
    wave = read(name)
    assert len(wave) == round(LOOP_SECONDS[name] * RATE)
    jolts = np.abs(np.diff(np.concatenate([wave[-RATE // 4 :], wave[: RATE // 4]]), 2))
    assert jolts[RATE // 4 - 2 : RATE // 4].max() <= max(np.percentile(jolts, 99), 0.001)


def test_the_sand_is_even_so_that_it_never_tells_the_time():
    levels = 20 * np.log10(np.roll(read("sand"), RATE // 8).reshape(-1, RATE // 4).std(axis=1))
    assert np.ptp(levels) < 3


def test_the_sand_is_grains_and_not_plain_hiss():
    sand = read("sand")
    assert np.mean(sand**4) / np.mean(sand**2) ** 2 > 4.5  # any steady noise gives 3


@pytest.mark.parametrize(("name", "steps"), [("note", 10), ("hold", 3)])
def test_each_seats_note_and_each_knock_of_a_hold_is_higher_than_the_last(name, steps):
    pitches = [strongest_hertz(read(f"{name}{step}")) for step in range(1, steps + 1)]
    assert all(higher > 1.1 * lower for lower, higher in pairwise(pitches))


@pytest.mark.parametrize(
    ("name", "rises"), [("blue", True), ("right", True), ("red", False), ("refusal", False)]
)
def test_good_news_rises_and_bad_news_falls(name, rises):
    wave = read(name)
    first, last = strongest_hertz(wave[: RATE // 15]), strongest_hertz(wave[len(wave) // 2 :])
    assert (last > first) == rises


def test_the_buzzers_open_within_two_milliseconds():
    wave = np.abs(read("open"))
    assert np.argmax(wave > 0.7 * wave.max()) < 0.002 * RATE


@pytest.mark.parametrize("codec", ["VORBIS", "OPUS"])
def test_the_same_sound_makes_the_same_bytes(codec):
    wave = make("tick")
    data = ogg.encode(wave, RATE, codec, 0.5)
    assert data == ogg.encode(wave, RATE, codec, 0.5)
    assert len(soundfile.read(io.BytesIO(data))[0]) == len(wave)
