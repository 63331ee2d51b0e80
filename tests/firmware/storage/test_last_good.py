import pytest

from firmware.settings.config_file import load_settings
from firmware.storage.last_good import FILE_NAME, load_or_last_good

GOOD = '[box]\nlanguage = "fr"\n[buttons]\nseats = [5, 4]\n'
SPOILT = "[box]\nlanguage = “en”\n"


@pytest.fixture
def start(tmp_path):
    def start(text):
        (tmp_path / "dodobox.toml").write_text(text, "utf-8")
        return load_or_last_good(tmp_path / "dodobox.toml", tmp_path / "state")

    return start


def test_a_spoilt_config_runs_on_the_last_good_one_and_names_the_cause(start):
    good, problem = start(GOOD)
    assert (good.box.language, good.buttons.seats, problem) == ("fr", (5, 4), None)
    for _ in range(2):
        settings, problem = start(SPOILT)
        assert settings == good
        assert "line 2: curly quotes" in str(problem)


def test_the_newest_good_config_is_the_one_remembered(start):
    start(GOOD)
    newer, _ = start("[sound]\nvolume = 10\n")
    assert start(SPOILT)[0] == newer


@pytest.mark.parametrize(
    "copy",
    [None, b"", b"\xff\xfe", b'{"version":2,"changes":{}}', b'{"version":1,"changes":{"a.b":1}}'],
)
def test_with_no_usable_copy_it_runs_on_the_defaults(start, tmp_path, copy):
    if copy is not None:
        (tmp_path / "state").mkdir()
        (tmp_path / "state" / FILE_NAME).write_bytes(copy)
    settings, problem = start(SPOILT)
    assert settings == load_settings()
    assert problem


def test_a_disk_that_cannot_be_written_stops_nothing(start, tmp_path):
    (tmp_path / "state").write_text("a file where the directory should be")
    settings, problem = start(GOOD)
    assert (settings.box.language, problem) == ("fr", None)


def test_an_unchanged_config_is_not_written_to_the_card_again(start, tmp_path):
    start(GOOD)
    first = (tmp_path / "state" / FILE_NAME).stat()
    start(GOOD)
    assert (tmp_path / "state" / FILE_NAME).stat().st_ino == first.st_ino
