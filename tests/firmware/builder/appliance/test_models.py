import pytest

from firmware.builder.appliance import boot
from firmware.builder.appliance.cautions import cautions
from firmware.settings.values import build

AT_250, AT_500 = ["core_freq=250"], ["core_freq=500", "core_freq_min=500"]
CLOSED = {"buttons.normally": "closed"}


@pytest.mark.parametrize(
    ("name", "clock", "lacks_jack", "wakes"),
    [
        ("2 Model B Rev 1.2", AT_250, False, True),
        ("3 Model A Plus Rev 1.0", AT_250, False, True),
        ("3 Model B Rev 1.2", AT_250, False, True),
        ("4 Model B Rev 1.5", AT_500, False, True),
        ("400 Rev 1.0", AT_500, True, False),
        ("5 Model B Rev 1.0", [], True, False),
        ("500 Rev 1.0", [], True, False),
        ("Zero 2 W Rev 1.0", AT_250, True, True),
        ("Compute Module 0 Rev 1.0", AT_250, True, True),
        ("Compute Module 3 Plus Rev 1.0", AT_250, True, True),
        ("Compute Module 4 Rev 1.1", AT_500, True, True),
        ("Compute Module 4S Rev 1.0", AT_500, True, True),
        ("Compute Module 5 Lite Rev 1.0", [], True, False),
        # Nothing is guessed of boards yet to come.
        ("6 Model B Rev 1.0", [], False, False),
        ("4000 Rev 1.0", [], False, False),
        ("Zero 3 W Rev 1.0", [], False, False),
        ("Compute Module 6 Rev 1.0", [], False, False),
    ],
)
def test_each_model(name, clock, lacks_jack, wakes):
    model = f"Raspberry Pi {name}"
    assert boot.clock_lines(build({}), model) == clock
    assert bool(cautions(build({"sound.output": "jack"}), model)) == lacks_jack
    assert bool(cautions(build(CLOSED), model)) == wakes


def test_a_closed_seat_on_gpio_3_wakes_the_pi_as_the_lid_would():
    (caution,) = cautions(build(CLOSED | {"buttons.lid": 25, "buttons.seats": [4, 3]}))
    assert caution.startswith("seat 2 is normally closed on GPIO 3, which starts a Pi up to the 4")
    assert "a free GPIO in buttons.seats" in caution


@pytest.mark.parametrize("changes", [{"buttons.lid": 25}, {"buttons.backend": "evdev"}])
def test_closed_buttons_elsewhere_are_fine(changes):
    assert cautions(build(CLOSED | changes)) == []


def test_a_zero_may_have_a_jack_made_on_its_pins():
    jack, zero = build({"sound.output": "jack"}), "Raspberry Pi Zero 2 W Rev 1.0"
    assert cautions(jack, zero, "dtoverlay=audremap,pins_18_19\n") == []
