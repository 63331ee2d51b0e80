import json
import os
import random
import shutil
import time
from contextlib import closing
from itertools import chain
from pathlib import Path

from benchmarks.hands import Hands
from firmware.base.clock import ms
from firmware.model.edges import LID
from firmware.model.settings import ButtonSettings
from firmware.presses.bounce import bouncy
from tests.kernel.guest.live import live, next_event

CONFIG = """
box.coaching = "never"
strip.type = "none"
lamps.type = "none"
sound.output = "none"
dinner.straggler_seconds = 0.1
# The emulator can stall in the middle of a press.
gestures.tap_seconds = 1.5
gestures.shutdown_seconds = 14
"""


class Guests:
    def __init__(self, hands, box):
        self._hands, self._box = hands, box
        self._rng = random.Random(1)
        self.verdicts = []

    def tap(self, button):
        self._hands.set(button, True)
        time.sleep(0.05)
        self._hands.set(button, False)
        time.sleep(0.1)

    def start(self):
        """The lobby's hold starts the game as it is let go."""
        self._hands.set(LID, True)
        while "let go" not in next_event(self._box, "say")["text"].lower():
            pass
        self._hands.set(LID, False)
        event = next_event(self._box, "start")
        time.sleep(0.3)
        return event

    def accept(self, seat):
        """A new master holds, and lets go."""
        self._hands.set(seat, True)
        time.sleep(2.5)
        self._hands.set(seat, False)
        event = next_event(self._box, "master")
        time.sleep(0.3)
        return event

    def card(self, master, taps, answers):
        """The seats slap a millisecond apart, so that their bounces overlap."""
        slaps = [bouncy(seat, True, ms(place), self._rng) for place, seat in enumerate(answers)]
        edges = sorted(chain(*slaps), key=lambda edge: edge.time_ns)
        while self._hands.race(edges, rest_seconds=0.05).spoiled:
            self._hands.set(master, True)  # a false alarm
            time.sleep(1.8)
            self._hands.set(master, False)
            time.sleep(0.1)
        for _ in range(taps):
            self.tap(master)
        verdict = next_event(self._box, "verdict")
        self.verdicts.append([verdict["colour"], verdict["seat"]])
        time.sleep(0.3)
        return verdict["seat"]


def test_a_whole_dinner_from_the_lobby_to_a_winner(tmp_path):
    (tmp_path / "box.toml").write_text(CONFIG)
    options = ["--config", tmp_path / "box.toml", "--state-dir", tmp_path / "state", "--port", "0"]
    with closing(Hands(ButtonSettings())) as hands, live("run", *options) as box:
        for button in range(11):
            hands.set(button, False)
        assert any("listening to gpiod on /dev/gpiochip" in line for line in box.stderr)
        guests = Guests(hands, box)
        for seat in (1, 2, 3, 4):
            guests.tap(seat)
        assert guests.start()["seats"] == [1, 2, 3, 4]

        assert guests.card(master=1, taps=1, answers=[2, 4, 3]) == 2
        assert guests.card(master=2, taps=3, answers=[3, 1, 4]) == 4
        assert guests.accept(1)["seat"] == 1
        assert guests.card(master=1, taps=2, answers=[2, 3]) == 2
        assert guests.card(master=2, taps=1, answers=[3, 1, 4]) == 3
        assert guests.card(master=3, taps=1, answers=[2, 1]) == 2

        box.terminate()
        assert box.wait() == 0
    out = Path(os.environ["RIG_OUT"])
    shutil.copytree(tmp_path / "state", out / "state")
    (out / "verdicts.json").write_text(json.dumps(guests.verdicts))
