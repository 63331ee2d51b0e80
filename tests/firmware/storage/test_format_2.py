"""What release 1.1 stored must open in every later one. Never edit or remake these files."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from firmware.modes.dinner.decks import read_deck
from firmware.modes.dinner.decks.shelf import Shelf
from firmware.modes.quiz import shelf as banks
from firmware.modes.quiz.banks.question import Question
from firmware.settings.config_file import load_settings
from firmware.storage.guest_list import read_guests
from firmware.storage.last_good import load_or_last_good
from firmware.storage.switches import read_switches
from firmware.web.admission import Admission, phone_of

STORED = Path(__file__).parents[2] / "stored/format-2"


@pytest.fixture(autouse=True)
def journal(state_dir):
    """A quiz that a latecomer won, then a dinner with a join, an ask and a master who resigned."""
    shutil.copytree(STORED, state_dir)
    with closing(sqlite3.connect(state_dir / "games.sqlite", isolation_level=None)) as database:
        database.executescript((STORED / "games.sql").read_text("utf-8"))
        yield database


def test_the_game_on_the_table_and_the_preferences(plug_in):
    table = plug_in()
    assert (table.state.master, table.state.away) == (3, {5})
    assert table.page.settings.sound.volume == 40
    table.redo()
    assert table.scores == {1: 0, 2: 0, 3: 0, 4: 1, 5: 1}


def test_a_setting_that_was_once_a_default_is_now_a_choice(plug_in):
    assert plug_in().box.evening.playing.mode.settings.overrule_seconds == 10
    assert load_settings(STORED / "config.toml").games["dinner"].overrule_seconds == 10


def test_the_quizs_moves_lead_to_the_same_end(plug_in, journal):
    journal.execute("DELETE FROM games WHERE number > 1")
    journal.execute("UPDATE games SET standing = json_set(standing, '$.on_table', json('true'))")
    state = plug_in().state
    assert (state.scores, state.away, state.winner) == ({1: 0, 2: 1, 3: 0, 5: 2}, {1}, 5)


def test_the_history(dodobox, state_dir):
    quiz, dinner = dodobox("history", "--state-dir", state_dir).stdout.splitlines()
    assert quiz.endswith("Ada: 0, Zoë: 1, seat 3: 0, Noé: 2 (winner)")
    assert dinner.endswith("Ada: 0, Zoë: 0, seat 3: 0, seat 4: 0, Noé: 1")


def test_the_recording(dodobox):
    output = dodobox("replay", STORED / "recording.csv", "--json").stdout
    *events, state = map(json.loads, output.splitlines())
    assert [event["seats"] for event in events if event["event"] == "doubt"] == [[2, 5]]
    assert [event["seat"] for event in events if event["event"] == "verdict"] == [5, 4]
    assert (state["master"], state["away"]) == (3, [5])


def test_the_phones_and_the_guests(state_dir):
    admission, guests = Admission(state_dir), read_guests(state_dir)
    assert (admission.codes, admission.find("a phone's cookie").host) == (("2430", "896805"), True)
    assert guests.with_phone(phone_of("a phone's cookie")).name == "Zoë"
    assert guests.joined == [1, 2, 3, 4, 5]
    assert [guest.seat for guest in guests if guest.away] == [5]


def test_the_config_and_its_last_good_copy(state_dir):
    settings = load_settings(STORED / "config.toml")
    assert settings.box.names == ("Ada", "", "", "", "Noé")
    remembered, _ = load_or_last_good(state_dir / "missing.toml", state_dir)
    assert (remembered.box.names, remembered.buttons) == (settings.box.names, settings.buttons)


def test_what_was_learnt_of_the_switches(state_dir):
    wear = read_switches(state_dir)[7]
    assert (wear.bounces_ms, wear.worn, wear.told) == ((15, 0, 28, 110), True, True)


def test_the_saved_decks(state_dir):
    shelf = Shelf(state_dir, "en")
    assert shelf.names() == {"saved_1": "Noël"}
    assert len(read_deck(shelf.path("saved_1"))) == 17


def test_the_uploaded_banks(state_dir):
    shelf = banks.Shelf(state_dir)
    ((key, name),) = shelf.names().items()
    label, (reason,) = shelf.describe(key)
    assert (name, label.sizes, reason["fr"][:8]) == ("Noël.csv", {2: 1, 0: 1}, "Ligne 3.")
    questions = (
        Question("Capitale du Pérou ?", "Lima", ("Quito", "Cusco")),
        Question("Quand ?", "1789"),
    )
    assert banks.read_questions(shelf.path(key)) == (questions, 1)


def test_a_games_spare_copy(dodobox, tmp_path):
    (copies := tmp_path / "only/copies").mkdir(parents=True)
    shutil.copy(STORED / "game-1.json.gz", copies)
    history = dodobox("history", "--state-dir", copies.parent).stdout
    assert history.endswith("seat 1: 0, seat 2: 1 (winner)\n")


def test_a_quiz_whose_win_was_taken_back_is_at_the_same_question(plug_in, journal):
    journal.executescript("DROP TABLE moves; DROP TABLE games;")
    journal.executescript((STORED / "quiz-win-taken-back.sql").read_text("utf-8"))
    for _ in range(2):  # the second time, it has been saved again
        state = plug_in().state
        assert (state.question, state.missed) == (2, {2})
