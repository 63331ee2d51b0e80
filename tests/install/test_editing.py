"""The builder's own files come back as they were, but for the line that was meant to change."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.base.errors import UserError
from firmware.builder.appliance import boot
from firmware.builder.appliance.install.config_text import settings_in, with_settings
from firmware.settings.config_file import load_settings
from firmware.settings.values import build
from tests.install.scratch import PI_3, PI_4, PI_5, ZERO_2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("[web]\nphones = false # not yet\n", "[web]\nphones = true # not yet\n"),
        ("\ufeff[Web]\r\nport = 1\r\n", "\ufeff[Web]\r\nport = 1\r\nphones = true\r\n"),
        ("# phones = false\n[web] # us\n", "# phones = false\n[web] # us\nphones = true\n"),
        ("web.phones=false", "web.phones=true"),
        ("web = {phones = false}", "web = {phones = true}"),
        ("[box]\r\n# [web]", "[box]\r\n# [web]\r\n[web]\r\nphones = true\r\n"),
    ],
)
def test_a_setting_is_changed_however_the_file_was_typed(before, after):
    assert with_settings(before, {"web.phones": True}) == after


def test_a_list_over_several_lines_and_a_name_in_two_tables():
    text = '[strip]\ntype = "a"\n[lamps]\ntype = "a"\npins = [\n 7, # [left]\n 8,\n]\n'
    changed = with_settings(text, {"lamps.type": "pins", "lamps.pins": [9]})
    assert changed == '[strip]\ntype = "a"\n[lamps]\ntype = "pins"\npins = [9]\n'


@pytest.mark.parametrize(
    "text",
    [
        "",
        "web = {port = 1}",
        "web.port = 1\nbox.language = 'fr'\n[sound]\nvolume = 5",
        "box.language = 'fr'",
        "[WEB]\rPhones = false\r",
        "[web]\nport = 1\n\n# Ours.\n[box]\nnames = ['Zoé']",
    ],
)
def test_new_keys_and_tables_find_a_place_in_any_file(text, tmp_path):
    wanted = {"web.phones": True, "box.names": ['Jo "J"'], "strip.pixels": 9, "strip.type": "none"}
    path = tmp_path / "box.toml"
    path.write_text(with_settings(text, wanted))
    assert load_settings(path) == build(settings_in(text) | wanted)


@given(
    st.lists(st.sampled_from(["", "[pi5]", "arm_boost=1", "# caf\udce9"])),
    st.sampled_from(["\n", "\r\n"]),
)
def test_the_boxs_lines_in_config_txt_apply_once_and_leave_without_trace(lines, newline):
    original = newline.join(lines)
    edited = boot.with_block(boot.with_block(original, ["core_freq=250"]), ["dtparam=spi=on"])
    assert edited == boot.with_block(original, ["dtparam=spi=on"])
    assert list(boot.lines_in_force(edited, PI_4))[-1] == "dtparam=spi=on"
    assert boot.with_block(edited, []) == original


def test_a_block_that_lost_its_end_is_not_guessed_at():
    with pytest.raises(UserError, match="back after"):
        boot.with_block(f"{boot.BEGIN}\narm_boost=1\n", [])


@pytest.mark.parametrize(
    ("model", "lines"),
    [
        (PI_3, "a 3 z"),
        (ZERO_2, "a 02 z"),
        (PI_4, "a 4 z"),
        ("Raspberry Pi 400", "a 4 z"),
        (PI_5, "a z"),
    ],
)
def test_filters_pick_the_lines_for_each_model(model, lines):
    text = "a\n[pi3]\n3\n[pi02]\n02\n[pi4]\n4 # why\n[cm4]\ncm\n[none]\nno\n[all]\nz\n"
    assert list(boot.lines_in_force(text, model)) == lines.split()


@pytest.mark.parametrize(
    ("line", "pins"),
    [
        ("dtparam=i2c_arm=on,i2c_arm_baudrate=400000", [2, 3]),
        ("dtparam=i2c_arm=off", []),
        ("enable_uart=1", [14, 15]),
        ("dtoverlay=w1-gpio", [4]),
        ("dtoverlay=w1-gpio,gpiopin=17", [17]),
        ("dtoverlay=max98357a", [4]),
        ("dtoverlay=max98357a,no-sdmode", []),
    ],
)
def test_lines_that_take_pins(line, pins):
    assert list(boot.pins_taken(line, PI_4)) == pins


@pytest.mark.parametrize("end", ["", "\n", "\r\n", " \n\n"])
def test_a_kernel_option_goes_on_the_first_line_once(end):
    edited = boot.with_option(f"quiet spidev.bufsiz=1 rootwait{end}", "spidev.bufsiz", "9")
    assert edited == f"quiet rootwait spidev.bufsiz=9{end}"
    assert boot.with_option(edited, "spidev.bufsiz", None) == f"quiet rootwait{end}"
