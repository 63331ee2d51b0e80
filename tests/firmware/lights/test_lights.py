import errno
import time
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from firmware.base.clock import ms
from firmware.lights import output
from firmware.lights.draw import draw
from firmware.lights.output import Lights
from firmware.lights.wire import StripEncoder
from firmware.model.scene import BLUE, GOLD, Blink, Scene, Steady, Wash
from firmware.model.show import Show
from firmware.modes.dragon.pictures import SleepingDragon
from firmware.settings.values import build, dotted
from tests.firmware.usb import preset
from tests.needs import needs

ON_PINS = {"lamps.type": "pins", "sound.output": "usb", "buttons.seats": [4, 5, 6]}


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def box(monkeypatch):
    monkeypatch.setattr(output, "RETRY_NS", ms(20))
    box = SimpleNamespace(frames=[], troubles=[])

    def start(keys, virtual=False):
        box.settings = build(keys)
        box.lights = Lights(
            box.settings,
            virtual=virtual,
            trouble=lambda *trouble: box.troubles.append(trouble),
            on_frame=box.frames.append,
        )

    def show(picture, lamps=None, brightness=1):
        box.lights.show(Show(at_ns=0, scene=Scene(picture, lamps or {}), brightness=brightness))

    box.start, box.show = start, show
    yield box
    box.lights.close()


class Line:
    """One line of a GPIO chip, as gpiod hands it out."""

    def __init__(self, config):
        from gpiod.line import Direction

        ((self.pin, settings),) = config.items()
        assert settings.direction == Direction.OUTPUT
        self.levels, self.held = [settings.output_value.value], True

    def set_value(self, pin, value):
        assert self.held
        assert pin == self.pin
        self.levels.append(value.value)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.held = False


@pytest.fixture
def chip(monkeypatch):
    needs(find_spec("gpiod"), "gpiod, which is for Linux")
    chip = SimpleNamespace(lines={}, busy=set())

    def request_lines(path, config, consumer):
        assert path == "/dev/gpiochip4"
        if chip.busy & config.keys():
            raise OSError(errno.EBUSY, "Device or resource busy")
        line = Line(config)
        chip.lines[line.pin] = line
        return line

    monkeypatch.setattr("gpiod.request_lines", request_lines)
    monkeypatch.setattr("firmware.lights.leds.find_chip", lambda settings: "/dev/gpiochip4")
    return chip


def test_a_still_scene_is_drawn_once(box, monkeypatch):
    drawn = []
    monkeypatch.setattr(output, "draw", lambda *what: drawn.append(what[0]) or draw(*what))
    box.start({}, virtual=True)
    until(lambda: box.frames)
    for _ in range(5):
        box.show(Wash(BLUE), {2: Steady(GOLD)})
        until(lambda: box.frames[-1].lamps == {2: GOLD})
        time.sleep(0.03)
    assert drawn[1:] == [Scene(Wash(BLUE), {2: Steady(GOLD)})]
    assert box.frames[-1].strip == bytes(BLUE) * 60


def test_a_moving_scene_goes_on_by_itself(box):
    box.start({}, virtual=True)
    box.show(SleepingDragon(8, 5, 0, time.monotonic_ns()))
    until(lambda: len(box.frames) > 5)
    assert len({frame.strip for frame in box.frames}) > 5
    assert box.troubles == []


def test_the_strip_gets_the_frame_at_its_brightness_and_ends_dark(box, spidev):
    box.start({"strip.device": str(spidev.path)})
    box.show(Wash(BLUE), brightness=0.2)
    wire = StripEncoder(box.settings)
    until(lambda: wire.encode(draw(Scene(Wash(BLUE)), 0, 60), 0.2) in spidev.transfers)
    box.lights.close()
    assert spidev.transfers[-1] == wire.dark


def test_a_missing_strip_gets_one_warning_and_the_page_its_frames(box, spidev, caplog):
    spidev.path.unlink()
    box.start({"strip.device": str(spidev.path)})
    box.show(SleepingDragon(8, 5, 0, time.monotonic_ns()))
    until(lambda: len(box.frames) > 8)
    assert box.troubles == [("strip", True)]
    (warning,) = caplog.messages
    assert "dtparam=spi=on" in warning


def test_a_strip_that_fails_in_play_comes_back(box, spidev, caplog):
    box.start({"strip.device": str(spidev.path)})
    box.show(Wash(BLUE))
    for _ in range(2):
        box.troubles.clear()
        until(lambda: spidev.transfers)
        spidev.broken = True
        until(lambda: box.troubles == [("strip", True)])
        spidev.transfers.clear()
        spidev.broken = False
        until(lambda: box.troubles == [("strip", True), ("strip", False)])
        assert spidev.transfers[0] == StripEncoder(box.settings).encode(box.frames[-1], 1)
    assert len(caplog.messages) == 1


def test_lamps_on_pins_follow_the_scene_and_end_dark_and_free(box, chip):
    box.start(ON_PINS | {"strip.type": "none"})
    box.show(Wash(BLUE), {1: Steady(GOLD), 3: Blink(GOLD)})
    until(lambda: len(chip.lines) == 3 and chip.lines[9].levels[-2:] == [1, 0])
    assert chip.lines[7].levels[-1] == 1
    assert not any(chip.lines[8].levels)
    box.lights.close()
    assert [(line.levels[-1], line.held) for line in chip.lines.values()] == [(0, False)] * 3


def test_handsets_light_when_plugged_in_late_and_end_dark(box, usb):
    box.start(dotted(preset("buzz")))
    box.show(Wash(BLUE), {3: Steady(GOLD)})
    until(lambda: box.troubles == [("lamps", True)])
    handsets = usb.plug_handsets()
    until(lambda: handsets.lit() == [3])
    box.lights.close()
    assert handsets.lit() == []


def test_a_lamps_pin_that_is_held_is_named_and_taken_once_free(box, chip, caplog):
    chip.busy.add(8)
    box.start(ON_PINS | {"strip.type": "none"})
    box.show(Wash(BLUE), {2: Steady(GOLD)})
    until(lambda: box.troubles == [("lamps", True)])
    assert "pin 8 of /dev/gpiochip4" in caplog.text
    chip.busy.clear()
    until(lambda: 8 in chip.lines and chip.lines[8].levels[-1] == 1)
    until(lambda: box.troubles == [("lamps", True), ("lamps", False)])
