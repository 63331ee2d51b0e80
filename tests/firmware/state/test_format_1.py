"""What release 1.0 stored must open in every later one. Never edit or remake these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware.appliance.last_good import load_or_last_good
from firmware.web.door import Door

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


def test_the_recording(dodobox):
    state = json.loads(dodobox("replay", STORED / "recording.csv", "--json").stdout.split("\n")[-2])
    assert (state["master"], state["scores"]) == (1, {"1": 0, "2": 1, "3": 0, "4": -1})


def test_the_phones(state_dir):
    door = Door(state_dir)
    assert (door.codes, door.find("a phone's cookie").seat) == (("2430", "896805"), 2)


def test_the_last_good_config(state_dir):
    settings, _ = load_or_last_good(state_dir / "missing.toml", state_dir)
    assert (settings.box.language, settings.buttons.seats) == ("fr", (4, 5, 6, 12))
