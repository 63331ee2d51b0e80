"""Reads the SPI bytes as a pixel would: into pulses, then bits, then colours."""

import random
import re

import pytest

from firmware.base.errors import UserError
from firmware.lights.strip import Strip
from firmware.model.frame import Frame
from firmware.settings.values import build
from tests.firmware.usb import machine

# From the data sheets, in ns: high for a 0, high for a 1, and the low that latches a frame.
TIMINGS = {
    "ws2812b": ((220, 380), (580, 1000), 280_000),
    "ws2812b-early": ((250, 550), (650, 950), 50_000),
    "sk6812": ((150, 450), (450, 750), 80_000),
    "sk6812-rgbw": ((150, 450), (450, 750), 80_000),
}
ALL_TYPES = [*TIMINGS, "apa102"]


def one_wire_pixels(data, hertz, chip):
    zero, one, latch = TIMINGS[chip]
    wire, tick = "".join(f"{byte:08b}" for byte in data), 1e9 / hertz
    assert wire.index("1") * tick >= latch
    assert (len(wire) - wire.rindex("1") - 1) * tick >= latch
    pulses = re.findall("(1+)(0+)", wire)
    assert all(1100 <= len(high + low) * tick <= 1400 for high, low in pulses[:-1])
    bits = ""
    for high, _ in pulses:
        (bit,) = (bit for bit, (a, b) in enumerate((zero, one)) if a <= len(high) * tick <= b)
        bits += str(bit)
    return grouped(int(bits, 2).to_bytes(len(bits) // 8), 4 if chip.endswith("rgbw") else 3)


def clocked_pixels(data):
    start, pixels, end = re.fullmatch(rb"(\0{4})((?:\xff...)+)(\0+)", data, re.DOTALL).groups()
    assert 8 * len(end) >= 8 * len(start) + len(pixels) / 4 / 2  # half a clock for each pixel
    return [pixel[1:] for pixel in grouped(pixels, 4)]


def grouped(values, size):
    return [tuple(values[start : start + size]) for start in range(0, len(values), size)]


@pytest.fixture
def light(spidev):
    """Shows some colours, and returns what each pixel on the chain received, in wire order."""

    def light(colours, lamps=None, brightness=1, position="after", **strip):
        strip = {"device": str(spidev.path), "pixels": len(colours), "gamma": 1} | strip
        lamp_keys = {"lamps.type": "pixels" if lamps else "none", "lamps.position": position}
        keys = {f"strip.{key}": value for key, value in strip.items()} | lamp_keys
        settings = build(keys | {"buttons.seats": [4, 5, 6]})
        spidev.transfers.clear()
        light.strip = Strip(settings)
        light.strip.write(Frame(b"".join(map(bytes, colours)), lamps or {}), brightness)
        return received(spidev, settings.strip.type)

    return light


def received(spidev, chip):
    assert spidev.mode == 0
    if chip == "apa102":
        return clocked_pixels(b"".join(spidev.transfers))
    (whole_frame,) = spidev.transfers
    return one_wire_pixels(whole_frame, spidev.hertz, chip)


@pytest.mark.parametrize("chip", ["ws2812b", "ws2812b-early", "sk6812"])
def test_every_value_arrives_in_pulses_that_the_part_accepts(light, chip):
    colours = grouped([*range(256), 0, 255], 3)
    assert light(colours, type=chip, max_milliamps=9000) == [(g, r, b) for r, g, b in colours]


def test_an_apa102_gets_blue_first(light):
    assert light([(1, 2, 3), (255, 0, 9)], type="apa102") == [(3, 2, 1), (9, 0, 255)]


def test_the_white_led_takes_over_what_the_colours_share(light):
    assert light([(255, 255, 255), (200, 90, 30), (255, 0, 0)], type="sk6812-rgbw") == [
        (0, 0, 0, 255),
        (60, 170, 0, 30),
        (0, 255, 0, 0),
    ]


def test_a_strip_whose_white_comes_first(light):
    strip = machine("white-first").strip
    assert light([(200, 90, 30)], type=strip.type, order=strip.order) == [(30, 170, 60, 0)]


def test_a_white_in_the_order_of_a_strip_with_none_is_refused(light):
    with pytest.raises(UserError, match=r'set strip\.type = "sk6812-rgbw"'):
        light([(1, 1, 1)], order="WRGB")


def test_a_frame_that_is_cut_short_is_a_fault(light, spidev):
    spidev.unsent = 1
    with pytest.raises(UserError, match="only part of a frame"):
        light([(1, 1, 1)])


@pytest.mark.parametrize("order", ["rgb", "rbg", "grb", "gbr", "brg", "bgr"])
def test_any_colour_order_can_be_set(light, order):
    assert light([tuple(b"rgb")], order=order) == [tuple(order.encode())]


@pytest.mark.parametrize(
    ("reverse", "position", "chain"),
    [
        (False, "after", [1, 2, 11, 0, 13]),
        (True, "after", [2, 1, 11, 0, 13]),
        (False, "before", [11, 0, 13, 1, 2]),
        (True, "before", [11, 0, 13, 2, 1]),
    ],
)
def test_reversing_the_dragon_leaves_the_lamps_in_seat_order(light, reverse, position, chain):
    lamps = {1: (11, 0, 0), 3: (13, 0, 0)}
    pixels = light([(1, 0, 0), (2, 0, 0)], lamps, position=position, reverse=reverse)
    assert [red for _, red, _ in pixels] == chain


def test_gamma_and_brightness_set_the_duty(light):
    assert light([(255, 128, 0)], gamma=2.2, order="rgb") == [(255, 56, 0)]
    assert light([(255, 128, 0)], gamma=2.2, order="rgb", brightness=0.25) == [(64, 14, 0)]


def test_a_dim_colour_goes_out_only_at_no_brightness(light):
    assert light([(40, 40, 40)], gamma=2.2, brightness=0.05) == [(1, 1, 1)]
    assert light([(255, 40, 40)], gamma=2.2, brightness=0) == [(0, 0, 0)]


@pytest.mark.parametrize("chip", ALL_TYPES)
@pytest.mark.parametrize("limit", [300, 1000])
def test_a_frame_draws_nearly_all_of_the_limit_and_never_more(light, chip, limit):
    colours = grouped(random.Random(limit).randbytes(3 * 100), 3)
    pixels = light(colours, {2: (255, 255, 255)}, type=chip, max_milliamps=limit)
    milliamps = sum(1 + 20 * sum(pixel) / 255 for pixel in pixels)
    assert 0.93 * limit < milliamps <= limit


@pytest.mark.parametrize("chip", ALL_TYPES)
def test_closing_leaves_every_pixel_dark(light, spidev, chip):
    light([(255, 255, 255)] * 5, {1: (9, 9, 9)}, type=chip)
    spidev.transfers.clear()
    light.strip.close()
    assert [sum(pixel) for pixel in received(spidev, chip)] == [0] * 8


def test_a_frame_too_long_for_the_buffer_is_refused_with_the_fix(light, spidev):
    assert len(light([(1, 1, 1)] * 149)) == 149
    with pytest.raises(UserError, match=r"150 pixels need 4100 bytes.*spidev\.bufsiz=65536"):
        light([(1, 1, 1)] * 150)
    spidev.bufsiz.write_text("65536\n")
    assert len(light([(0, 0, 1)] * 1000, {1: (1, 1, 1)}, type="sk6812-rgbw")) == 1003


def test_a_clocked_strip_takes_a_long_frame_in_parts(light, spidev):
    spidev.bufsiz.write_text("1024\n")
    assert light([(0, 0, 1)] * 1000, type="apa102") == [(1, 0, 0)] * 1000


def test_a_limit_that_leaves_no_light_is_explained(light):
    with pytest.raises(UserError, match=r"even when dark; raise strip\.max_milliamps"):
        light([(1, 1, 1)] * 120, max_milliamps=100)
