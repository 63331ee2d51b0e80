from contextlib import closing

import pytest

from firmware.base.errors import UserError
from firmware.inputs.sources import open_buttons
from firmware.lights.handsets import HandsetLamps
from firmware.settings.values import changed
from tests.firmware.usb import machine, preset

BUZZ = preset("buzz")


def test_the_preset_has_the_keys_that_builders_typed_in():
    assert BUZZ.buttons == machine("buzz-handsets").buttons
    assert BUZZ.has_lamps


@pytest.mark.parametrize("listed", [False, True])
def test_the_handset_that_is_pressed_is_the_one_that_lights(usb, listed):
    sets = [usb.plug_handsets(port) for port in (3, 2, 4)]
    changes = {"buttons.seat_keys": [2719, 709, 3704, 704, 2714, 719]}
    settings = changed(BUZZ, changes | {"buttons.device": [each.path for each in sets if listed]})
    lamps, seats = HandsetLamps(settings), []
    with closing(open_buttons(settings.buttons)) as source:
        for handsets in sets:
            for number, red in enumerate((704, 709, 714, 719), 1):
                handsets.press(red)
                for edge in source.read():
                    lamps.write({edge.button})
                    seats.append(edge.button)
                    lit = [(each, lamp) for each in sets for lamp in each.lit()]
                    assert lit == [(handsets, number)]
    assert sorted(seats) == [1, 2, 3, 4, 5, 6]


def test_unplugging_is_noticed_though_no_lamp_changes(usb):
    handsets, lamps = usb.plug_handsets(), HandsetLamps(BUZZ)
    lamps.write({1})
    handsets.lamps[0].unlink()
    with pytest.raises(UserError, match="unplugged"):
        lamps.write({1})
    lamps.close()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"buttons.backend": "auto"}, 'needs buttons.backend = "evdev"'),
        ({"buttons.seat_keys": [704, 288]}, "from 704 to 723"),
        ({"buttons.seat_keys": [704, 2704]}, "no Buzz! lamp for seat 2"),
    ],
)
def test_lamps_that_cannot_be_had_say_why(usb, changes, cause):
    usb.plug_handsets()
    with pytest.raises(UserError, match=cause):
        HandsetLamps(changed(BUZZ, changes))


def test_lamps_that_only_root_may_write_say_how_to_get_them(usb, monkeypatch):
    usb.plug_handsets()
    monkeypatch.setattr("os.access", lambda *_: False)
    with pytest.raises(UserError, match="run the installer again"):
        HandsetLamps(BUZZ)
