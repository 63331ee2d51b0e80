"""Settings that no longer do anything still open, and are told of once."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware.settings.config_file import load_settings
from firmware.settings.values import build
from firmware.storage.last_good import load_or_last_good
from firmware.storage.preferences import Preferences
from firmware.storage.retired import untold_retired_keys
from tests.saved_games import entries_in

STORED = Path(__file__).parents[2] / "stored"
RETIRED = {
    "box.join_in_pause": False,
    "box.menu_seconds": 0,
    "dinner.allow_for_slips": False,
    "dinner.hold_to_leave": True,
    "quiz.buzzers": "after_tap",
}
QUIETER = {"sound.volume": 30}


@pytest.fixture(autouse=True)
def _made(state_dir):
    state_dir.mkdir(exist_ok=True)


@pytest.fixture
def config(tmp_path):
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in (RETIRED | QUIETER).items())
    (path := tmp_path / "my.toml").write_text("".join(lines))
    return path


def prefer(state_dir, choices):
    (state_dir / "preferences.json").write_text(json.dumps({"version": 2, "choices": choices}))


def test_a_config_opens_and_each_key_is_told_once(state_dir, config, caplog):
    assert load_settings(config) == build(QUIETER)
    assert untold_retired_keys(state_dir, config) == tuple(RETIRED)
    assert untold_retired_keys(state_dir, config) == ()
    assert [record.args[0] for record in caplog.records] == list(RETIRED)


def test_the_installers_config_is_logged_and_not_spoken_of(state_dir, caplog):
    config = STORED / "configs/installed-1.1.toml"
    assert load_settings(config) == build({}, config.parent)
    assert untold_retired_keys(state_dir, config) == ()
    assert len(caplog.records) == 4


def test_the_last_good_config(state_dir, config):
    config.write_text("spoilt")
    file = {"version": 1, "changes": RETIRED | QUIETER}
    (state_dir / "last-good-config.json").write_text(json.dumps(file))
    assert load_or_last_good(config, state_dir)[0] == build(QUIETER)
    assert untold_retired_keys(state_dir, config) == tuple(RETIRED)


def test_preferences(state_dir):
    choices = {key: {"value": value, "configured": None} for key, value in RETIRED.items()}
    choices["quiz.buzzers"]["configured"] = "during_question"
    prefer(state_dir, choices | {"sound.volume": {"value": 30, "configured": 80}})
    configured = build({"quiz.buzzers": "during_question"})
    assert Preferences(state_dir, configured).applied() == build(QUIETER)
    assert untold_retired_keys(state_dir, None) == tuple(RETIRED)


def test_a_preference_over_a_retired_value_still_holds(state_dir, config):
    prefer(state_dir, {"quiz.buzzers": {"value": "during_question", "configured": "after_tap"}})
    applied = Preferences(state_dir, load_settings(config)).applied()
    assert applied.games["quiz"].buzzers == "during_question"


def test_a_saved_quiz_resumes_and_keeps_its_row(plug_in, state_dir):
    with closing(sqlite3.connect(state_dir / "games.sqlite", isolation_level=None)) as database:
        database.executescript((STORED / "format-2/quiz-night.sql").read_text("utf-8"))
        database.executescript("""UPDATE games SET
            setup = json_set(setup, '$.settings.buzzers', 'after_tap'),
            standing = json_set(standing, '$.on_table', json('true'), '$.over', json('false'))""")
    assert untold_retired_keys(state_dir, None) == ("quiz.buzzers",)
    assert plug_in().box.evening.playing.mode.settings.buzzers == "on_press"
    assert entries_in(state_dir)[-1].setup.settings["buzzers"] == "after_tap"


def test_the_pinned_list_of_keys_already_told(state_dir, config):
    shutil.copy(STORED / "format-3/retired.json", state_dir)
    assert untold_retired_keys(state_dir, config) == ("box.menu_seconds", "quiz.buzzers")
