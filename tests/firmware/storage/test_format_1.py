"""What release 1.0 stored must open in every later one. Never edit or remake these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware.modes.dinner.settings import DinnerSettings
from firmware.settings.values import build, dotted
from firmware.storage.journal import Journal
from firmware.storage.last_good import load_or_last_good
from firmware.storage.preferences import Preferences
from firmware.web.admission import Admission, phone_of
from tests.saved_games import entries_in

STORED = Path(__file__).parents[2] / "stored/format-1"


@pytest.fixture(autouse=True)
def journal(state_dir):
    shutil.copytree(STORED, state_dir)
    with closing(sqlite3.connect(state_dir / "games.sqlite", isolation_level=None)) as database:
        database.executescript((STORED / "games.sql").read_text("utf-8"))
        yield database


def test_the_game_on_the_table_and_the_preferences(plug_in):
    table = plug_in()
    assert "Zoë has 1 point." in table.said
    assert table.page.settings.sound.volume == 30
    table.redo()
    assert table.scores == {1: 0, 2: 1, 3: 1, 4: -1}


@pytest.mark.parametrize(
    ("number", "ending"),
    [
        (1, {"game": "dragon", "round": 3, "bubble": 5, "outcome": "won"}),
        (2, {"game": "dragon", "round": 3, "bubble": 8, "outcome": "lost"}),
        (3, {"game": "quiz", "scores": {1: 2, 2: 5, 3: 0}}),
        (4, {"game": "reflex", "scores": {2: 306}}),
        (5, {"game": "dinner", "scores": {1: 1, 2: 1, 3: 1, 4: 3}}),
    ],
)
def test_each_games_moves_lead_to_the_same_end(plug_in, journal, number, ending):
    journal.execute("DELETE FROM games WHERE number > ?", [number])
    journal.execute("UPDATE games SET standing = json_set(standing, '$.on_table', json('true'))")
    summary = plug_in().box.evening.summary()
    assert {key: summary[key] for key in ending} == ending


def test_the_history(dodobox, state_dir):
    assert len(dodobox("history", "--state-dir", state_dir).stdout.splitlines()) == 6


def test_the_game_on_the_table_moves_to_todays_defaults_and_keeps_its_own(plug_in, journal):
    journal.execute("UPDATE games SET setup = json_set(setup, '$.settings.overrule_seconds', 12)")
    for _ in ("upgraded", "and opened again"):
        settings = plug_in().box.evening.playing.mode.settings
        assert settings == DinnerSettings(deck="young", overrule_seconds=12)


def test_the_first_save_raises_the_version_and_rewrites_no_game(plug_in, journal, state_dir):
    setups = journal.execute("SELECT setup FROM games").fetchall()
    before = entries_in(state_dir)
    assert journal.execute("PRAGMA user_version").fetchone() == (1,)
    plug_in()
    assert journal.execute("PRAGMA user_version").fetchone() == (3,)
    assert journal.execute("SELECT setup FROM games").fetchall() == setups
    assert entries_in(state_dir)[:-1] == before[:-1]  # the last is on the table
    finished = before[4].setup.settings
    assert (finished["false_alarm_seconds"], finished["overrule_seconds"]) == (8, 10)


def test_a_spoilt_game_of_long_ago_does_not_stop_the_upgrade(plug_in, journal):
    journal.execute("UPDATE games SET setup = 'crumbs' WHERE number = 1")
    plug_in().redo()
    assert plug_in().scores == {1: 0, 2: 1, 3: 1, 4: -1}


@pytest.mark.parametrize(("configured", "count"), [(1, 2), (0.6, 2), (1.5, 1.5)])
def test_a_preference_over_an_old_default_yields_only_to_an_edit(state_dir, configured, count):
    choices = {"gestures.count_seconds": {"value": 2, "configured": 0.6}}
    (state_dir / "preferences.json").write_text(json.dumps({"version": 1, "choices": choices}))
    config = build({"gestures.count_seconds": configured})
    Preferences(state_dir, config).save("sound.volume", 10)
    assert Preferences(state_dir, config).applied().gestures.count_seconds == count


def test_a_recording_goes_on_through_an_upgrade_in_mid_game(plug_in, dodobox, state_dir):
    tape = state_dir / "recordings" / f"{Journal(state_dir).latest_keys(1)[0]}.csv"
    tape.parent.mkdir()
    shutil.copy(STORED / "recording.csv", tape)
    table = plug_in()
    table.wait(60)  # a race any sooner may have been broken
    table.win_blue(2)
    table.switch_off()

    notes = [json.loads(row[1:]) for row in tape.read_text("utf-8").splitlines() if row[0] == "#"]
    old, new = (note for note in notes if note["dodobox"] == "start")
    assert (old["version"], new["version"]) == (1, 3)
    assert set(new["settings"]) == set(dotted(build({})))
    assert set(new["setup"]["settings"]) == set(DinnerSettings.__struct_fields__)

    *events, state = map(json.loads, dodobox("replay", tape, "--json").stdout.splitlines())
    assert [event for event in events if event["event"] == "verdict"][-1]["seat"] == 2
    assert state["scores"] == {"1": 0, "2": 2, "3": 0, "4": -1}


def test_the_recording(dodobox):
    state = json.loads(dodobox("replay", STORED / "recording.csv", "--json").stdout.split("\n")[-2])
    assert (state["master"], state["scores"]) == (1, {"1": 0, "2": 1, "3": 0, "4": -1})


def test_the_phones(plug_in, state_dir):
    plug_in({"web.phones": True})
    admission = Admission(state_dir)
    assert admission.codes == ("2430", "896805")
    admission.enter("2430", "", "another phone", 0)  # which rewrites the file
    assert json.loads((state_dir / "phones.json").read_text())["version"] == 2
    assert Admission(state_dir).find("a phone's cookie")
    guests = plug_in({"web.phones": True}).page.guests
    assert guests.with_phone(phone_of("a phone's cookie")).seat == 2


def test_the_last_good_config(state_dir):
    settings, _ = load_or_last_good(state_dir / "missing.toml", state_dir)
    assert (settings.box.language, settings.buttons.seats) == ("fr", (4, 5, 6, 12))
