"""Which card the speaker opens and how it leaves its level, through SDL and ALSA's library."""

import time

import pytest

from firmware.audio import alsa, mixer, output
from firmware.settings.config_file import load_settings
from tests.firmware.audio.simulated import lay_out, switch, volume
from tests.firmware.audio.studio import until
from tests.install.scratch import ScratchPi

QUIET = [volume("PCM", 40), switch("PCM", False)]
FULL = [volume("PCM", 60), switch("PCM", True)]


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = ScratchPi(tmp_path / "pi")
    monkeypatch.setattr(output, "ROOT", pi.root)
    return pi


@pytest.fixture
def opened(monkeypatch):
    devices = []

    class Watched(mixer.Mixer):
        def __init__(self, device):
            super().__init__(device)
            devices.append(device)

    monkeypatch.setattr(mixer, "Mixer", Watched)
    return devices


def start(studio, pi, machine, virtual=False):
    studio.start(virtual, output=load_settings(lay_out(machine, pi.root)).sound.output)
    studio.show()
    studio.let_it_finish()


def let_it_settle():
    time.sleep(2 * output.CHECKS_THAT_SET_LEVELS * output.CHECK_NS / 1e9)


@pytest.mark.parametrize(
    ("machine", "card"), [("webcam-first", "Speaker"), ("second-hdmi", "vc4hdmi1")]
)
def test_the_box_finds_the_card_that_plays_and_stays_on_it(
    cards, studio, pi, opened, monkeypatch, machine, card
):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    cards.plug(card, *QUIET)
    start(studio, pi, machine)
    assert cards.controls(card) == FULL
    let_it_settle()
    assert (opened, studio.troubles) == ([f"sysdefault:CARD={card}"], [])


def test_a_box_whose_cards_all_refuse_says_so(cards, studio, pi, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    start(studio, pi, "second-hdmi")
    assert studio.troubles == [("speaker", True)]


def test_the_sound_follows_a_screen_to_the_other_socket(studio, pi, opened):
    start(studio, pi, "second-hdmi")
    pi.put("/sys/class/drm/card1-HDMI-A-1/status", "disconnected\n")
    until(lambda: opened == ["sysdefault:CARD=vc4hdmi0", "sysdefault:CARD=vc4hdmi1"])


def test_a_speaker_that_is_plugged_in_again_is_raised_again(cards, studio, pi, opened):
    cards.plug("Speaker", *QUIET)
    start(studio, pi, "webcam-first")
    pi.put("/proc/asound/cards", "--- no soundcards ---\n")
    until(lambda: opened[-1] is None)
    cards.turn("Speaker", *QUIET)
    lay_out("webcam-first", pi.root)
    until(lambda: cards.controls("Speaker") == FULL)


def test_udev_does_not_have_the_last_word(cards, studio, pi, monkeypatch):
    set_levels, times = alsa.set_levels, []

    def set_just_before_udev(card):
        set_levels(card)
        if not times:
            cards.turn(card, *QUIET)
        times.append(card)

    monkeypatch.setattr(alsa, "set_levels", set_just_before_udev)
    cards.plug("Speaker", *QUIET)
    start(studio, pi, "webcam-first")
    until(lambda: len(times) == output.CHECKS_THAT_SET_LEVELS)
    assert cards.controls("Speaker") == FULL

    cards.turn("Speaker", *QUIET)  # but someone who turns it down later does
    let_it_settle()
    assert cards.controls("Speaker") == QUIET


@pytest.mark.parametrize(("virtual", "model"), [(True, "Raspberry Pi 400"), (False, "")])
def test_the_virtual_table_and_a_laptop_keep_their_level(cards, studio, pi, virtual, model):
    pi.put("/proc/device-tree/model", model)
    cards.plug("Speaker", *QUIET)
    start(studio, pi, "webcam-first", virtual)
    assert cards.controls("Speaker") == QUIET


def test_a_level_that_cannot_be_set_costs_one_warning_and_no_sound(cards, studio, pi, caplog):
    start(studio, pi, "webcam-first")
    studio.show(sounds=("tick",))
    until(lambda: caplog.messages)
    assert studio.cut().any()
    (warning,) = caplog.messages
    assert warning.startswith("Speaker may be quiet")
    assert not studio.troubles
