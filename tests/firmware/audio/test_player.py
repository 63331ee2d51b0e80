"""The player's timing, in virtual time, on a mixer that only takes notes."""

from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from firmware.audio.player import Player
from firmware.audio.voice import Utterance
from firmware.base.clock import SECOND, seconds
from firmware.model.scene import DARK
from firmware.model.show import Show
from firmware.model.sounds import ATTACK_SECONDS


class Stage:
    """Stands for both the mixer and the voice. Every clip and every effect lasts a second."""

    def __init__(self):
        self.now, self.due, self.quiet_at, self.wakes = 0, None, 0, 0
        self.started, self.loaded, self.ducks, self.svox = {}, [], {}, Future()
        self.player = Player(self, self)

    def show(self, **what):
        self.player.take(Show(at_ns=0, scene=DARK, **what), self.now)
        self.due = self.player.advance(self.now)

    def run(self, until):
        while self.due is not None and self.due <= seconds(until):
            self.now, self.wakes = self.due, self.wakes + 1
            self.due = self.player.advance(self.now)
        self.now = seconds(until)

    def duck_at(self, moment):
        return self.ducks[max(at for at in self.ducks if at <= seconds(moment))]

    def prepare(self, lines, language):
        utterances = []
        for text in lines:
            clips = self.svox if text == "a name" else Future()
            if clips is not self.svox:
                clips.set_result([text])
            utterances.append(Utterance(clips, 0.3 if text.endswith(".") else 0))
        return utterances

    def load_speech(self, clip):
        self.loaded.append(clip)
        return SimpleNamespace(text=clip, get_length=lambda: 1.0)

    def speak(self, speech):
        self.started[speech.text] = self.now / SECOND
        self.quiet_at = self.now + SECOND

    def speaking(self):
        return self.now < self.quiet_at

    def hush(self):
        self.quiet_at = min(self.quiet_at, self.now + seconds(0.05))

    def play(self, effect):
        self.started[effect] = self.now / SECOND
        return 1.0

    def loop(self, name):
        self.looping = name

    def set_levels(self, volume, duck):
        self.ducks[self.now] = duck


@pytest.fixture
def stage():
    return Stage()


def about(**moments):
    return pytest.approx(moments, abs=0.02)


def test_speech_waits_for_the_effects_attack_then_flows(stage):
    stage.show(sounds=("chime",), speech=("one", "two.", "three"))
    stage.run(until=10)
    attack = ATTACK_SECONDS["chime"]
    expected = {"chime": 0, "one": attack, "two.": attack + 1, "three": attack + 2.3}
    assert stage.started == about(**expected)
    assert [stage.duck_at(at) for at in (0.5, 1.5, attack + 2.2, 10)] == [0, 1, 1, 0]


def test_an_effect_plays_at_once_and_speech_goes_on(stage):
    stage.show(speech=("one", "two"))
    stage.run(until=0.5)
    stage.show(sounds=("note3",))
    stage.run(until=10)
    assert stage.started == about(one=0, note3=0.5, two=1)


def test_no_speech_is_decoded_while_a_press_awaits_its_sound(stage, monkeypatch):
    priority = SimpleNamespace(is_claimed=True)
    monkeypatch.setattr("firmware.audio.player.PRIORITY", priority)
    stage.show(sounds=("note3",), speech=("one",))
    stage.run(until=1)
    assert (stage.started, stage.loaded) == (about(note3=0), [])
    priority.is_claimed = False
    stage.run(until=5)
    assert stage.started == about(note3=0, one=1)


def test_new_speech_cuts_in_and_spares_svox_the_old(stage):
    stage.show(speech=("one", "two", "three", "a name"))
    stage.run(until=0.5)
    stage.show(speech=("news",))
    stage.run(until=10)
    assert stage.started == about(one=0, news=0.56)
    assert "three" not in stage.loaded
    assert stage.svox.cancelled()


def test_speech_that_does_not_interrupt_waits_for_the_last_pause(stage):
    stage.show(speech=("one", "two."))
    stage.run(until=0.5)
    stage.show(speech=("tip",), interrupts=False)
    stage.run(until=5)
    stage.show(speech=("later",), interrupts=False)
    stage.run(until=10)
    assert stage.started == about(**{"one": 0, "two.": 1, "tip": 2.3, "later": 5})


def test_the_loop_does_not_swell_between_old_speech_and_new(stage):
    stage.show(ambience="sand", speech=("one",))
    stage.run(until=0.5)
    stage.show(ambience="sand", speech=("news",))
    stage.run(until=1)
    assert min(duck for at, duck in stage.ducks.items() if at > seconds(0.4)) > 0.7


def test_waiting_for_svox_holds_up_no_effect(stage):
    stage.show(speech=("a name", "wins"))
    stage.run(until=1)
    stage.show(sounds=("tick",))
    stage.run(until=2)
    stage.svox.set_result(["seat", "four"])
    stage.run(until=10)
    assert stage.started == about(tick=1, seat=2, four=3, wins=4)


def test_a_fragment_that_cannot_be_said_is_skipped(stage):
    stage.svox.set_result([])
    stage.show(speech=("one", "a name", "two"))
    stage.run(until=10)
    assert stage.started == about(one=0, two=1)


def test_the_player_sleeps_through_a_clip_and_for_good_under_a_loop(stage):
    stage.show(ambience="snore1", speech=tuple("abcdefghij"))
    stage.run(until=60)
    assert stage.looping == "snore1"
    assert stage.due is None
    assert stage.wakes < 60
