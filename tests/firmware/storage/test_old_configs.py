"""A config of format 1, on a box that was upgraded without its installer."""

from pathlib import Path

import pytest

from firmware.base.errors import UserError
from firmware.migrations.settings import MOVED_DEFAULTS, RETIRED_VALUES
from firmware.settings.config_file import load_settings
from firmware.settings.values import build, dotted

INSTALLED = (Path(__file__).parents[2] / "stored/configs/installed-1.0.toml").read_text("utf-8")


@pytest.fixture
def changes(tmp_path):
    """What a file changes from today's defaults."""

    def load(text):
        (path := tmp_path / "my.toml").write_text(text, "utf-8")
        return dict(dotted(load_settings(path)).items() - dotted(load_settings()).items())

    return load


def test_the_installers_untouched_copy_gives_todays_defaults(changes):
    assert changes(INSTALLED) == {}


def test_what_its_builder_changed_is_kept(changes):
    edited = INSTALLED.replace("overrule_seconds = 10", "overrule_seconds = 12")
    edited = edited.replace("hold_seconds = 1.5", "hold_seconds = 0.3").partition("[dragon]")[0]
    assert changes(edited) == {"dinner.overrule_seconds": 12, "gestures.hold_seconds": 0.3}


@pytest.mark.parametrize("heading", ["", "version = 1\n", "version = 2\n"])
def test_an_old_default_that_someone_typed_is_respected(changes, heading):
    assert changes(f"{heading}[gestures]\ncount_seconds = 0.6") == {"gestures.count_seconds": 0.6}


@pytest.mark.parametrize("heading", ["", "version = 2"])
def test_only_version_1_has_its_defaults_moved(changes, heading):
    assert changes(INSTALLED.replace("version = 1", heading)) == {
        "gestures.count_seconds": 0.6,
        "dinner.false_alarm_seconds": 8,
        "dinner.overrule_seconds": 10,
    }


def test_old_values_move_to_what_are_todays_defaults():
    moved = {key: new for key, (_, new) in (MOVED_DEFAULTS | RETIRED_VALUES).items()}
    assert moved.items() <= dotted(load_settings()).items()


def test_names_are_tidied():
    names = build({"box.names": ["  Zoe\u0308 \n B ", "", "\u202eTom", f" {'x' * 20} "]}).box.names
    assert names == ("Zoë B", "", "Tom", "x" * 20)


@pytest.mark.parametrize("names", [["x" * 21], ["Ada"] * 11, [7], "Ada, Tom"])
def test_bad_names_are_refused_with_the_limits(names):
    with pytest.raises(UserError, match=r"list of 0 to 10 .* at most 20 letters"):
        build({"box.names": names})
