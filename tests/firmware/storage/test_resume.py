"""The plug is pulled, and put back."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from firmware.core.world import Store
from firmware.model.edges import LID
from firmware.model.page import HOST, Act, Configure, Name
from firmware.storage.database import Database
from tests.saved_games import entries_in


def win_blue(table, seat):
    table.slap(seat)
    table.tap(table.state.master)
    table.wait(11)


def test_dinner_comes_back_with_its_names_its_undo_and_its_redo(plug_in):
    table = plug_in()
    table.order(Name(3, "Zoë"))
    table.start("dinner", [1, 2, 3, 4])
    for seat in (3, 2, 4):
        win_blue(table, seat)
    table.undo()

    again = plug_in(seed=99)
    assert again.state == table.state
    assert again.said.startswith("Welcome back!")
    assert "Zoë has 1 point." in again.said
    again.redo()
    assert again.scores == {1: 0, 2: 1, 3: 1, 4: 1}
    for _ in range(3):
        again.undo()
    assert again.scores == {1: 0, 2: 0, 3: 0, 4: 0}


def test_a_move_after_an_undo_replaces_the_one_that_was_undone(plug_in):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    win_blue(table, 3)
    table.undo()
    win_blue(table, 2)
    again = plug_in()
    again.redo()
    assert again.said.startswith("There is nothing to redo.")
    assert again.scores == {1: 0, 2: 1, 3: 0, 4: 0}


def test_a_move_that_is_undone_at_once_can_still_be_redone(plug_in):
    table = plug_in()
    table.start("dragon", [1, 2])
    table.box.order(Act(1, "lead"))
    table.order(Act(HOST, "undo"))
    again = plug_in()
    again.redo()
    assert again.state.phase == "search"


def test_a_search_that_was_cut_short_starts_again_on_the_lookouts_hold(plug_in):
    table = plug_in()
    table.start("dragon", [1, 2, 3])
    table.hold(1)
    table.wait(60)

    again = plug_in()
    again.wait(200)
    assert "chime" not in again.sounds
    again.hold(1)
    again.wait(89)
    assert again.shows[-1].ambience == "sand"
    again.wait(1)
    assert "chime" in again.sounds


def test_a_quiz_comes_back_with_its_scores(plug_in):
    table = plug_in()
    table.start("quiz", [1, 2])
    table.tap(LID)
    table.slap(2, 1)
    table.tap(LID)
    assert plug_in().scores == {1: 0, 2: 1}


def test_a_quizs_queue_stays_ahead_of_new_buzzes_though_the_clock_restarts(plug_in):
    table = plug_in()
    table.start("quiz", [1, 2, 3])
    table.wait(100)
    table.tap(LID)
    table.slap(1, 2)
    table.hold(LID)
    again = plug_in()
    again.slap(3)
    again.tap(LID)
    assert again.scores == {1: 0, 2: 1, 3: 0}


def test_the_journal_waits_for_the_disk(state_dir):
    with closing(Database(state_dir / "games.sqlite")) as database:
        query = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
        assert database._connect().execute(query).fetchone() == ("wal", 2)  # 2 is FULL


def test_a_game_keeps_its_cards_and_settings_when_the_config_changes(plug_in, tmp_path):
    rows = [f"{colour},Do {n},Say {n}" for n, colour in enumerate(["blue"] * 13 + ["red"] * 4)]
    (deck := tmp_path / "mine.csv").write_text("\n".join(["colour,trigger,response", *rows]))
    table = plug_in({"dinner.deck": str(deck)})
    table.start("dinner", [1, 2, 3, 4])
    deck.unlink()
    assert plug_in().page.table.cards == table.page.table.cards


def test_a_game_that_was_left_stays_in_the_past(plug_in):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.hold(LID)
    table.hold(LID, 4.2)
    assert plug_in().screen == "lobby"


def test_a_move_is_announced_only_once_it_is_saved(set_table):
    unsaved = []
    table = set_table(store=Store(save=unsaved.append, saving=lambda: bool(unsaved)))
    table.box.evening.start("dinner", [1, 2, 3, 4])
    unsaved.clear()
    table.slap(3)
    table.tap(1)
    assert [saved.done for saved in unsaved] == [1]
    assert not table.events("verdict")
    unsaved.clear()
    table.wait(0.01)
    assert table.events("verdict")


def test_a_disk_that_hangs_holds_up_one_move_for_two_seconds(set_table):
    table = set_table(store=Store(saving=lambda: True))
    table.box.evening.start("dinner", [1, 2, 3, 4])
    table.box.refresh()
    table.wait(2.01)
    assert "I cannot save." in table.said
    table.slap(3)
    table.tap(1)
    assert table.events("verdict")


def test_a_setting_holds_until_the_config_changes_that_key(plug_in):
    plug_in().order(Configure("sound.volume", 30))
    assert plug_in({"strip.brightness": 10}).page.settings.sound.volume == 30
    assert plug_in({"sound.volume": 55}).page.settings.sound.volume == 55


def test_unreadable_preferences_are_kept_aside(plug_in, state_dir):
    state_dir.mkdir()
    (state_dir / "preferences.json").write_bytes(b"\xff{")
    assert plug_in().screen == "lobby"
    assert (state_dir / "preferences.json.unreadable-1").read_bytes() == b"\xff{"


def sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


DAMAGES = {
    "not a database": lambda path: path.write_bytes(b"crumbs" * 999),
    "half of it": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "zeros": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(16384, b"\0")),
    "a later format": sql("PRAGMA user_version = 4"),
    "no table": sql("DROP TABLE moves"),
    "not JSON": sql("UPDATE moves SET move = 'crumbs'"),
    "an illegal move": sql("""UPDATE moves SET move = '{"move": "Keep"}'"""),
    "a lost move": sql("DELETE FROM moves"),
    "an unknown game": sql("UPDATE games SET setup = json_set(setup, '$.game', 'chess')"),
    "no cards": sql("UPDATE games SET setup = json_set(setup, '$.kit', 7)"),
}


@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_save_comes_back_from_its_copy(plug_in, state_dir, damage):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    win_blue(table, 3)
    table.switch_off()
    DAMAGES[damage](state_dir / "games.sqlite")
    damaged = (state_dir / "games.sqlite").read_bytes()

    again = plug_in()
    assert again.state == table.state
    assert "I am using my spare copy" in again.said
    assert (state_dir / "games.sqlite.unreadable-1").read_bytes() == damaged
    assert plug_in().said.startswith("Welcome back!")


@pytest.mark.parametrize("damage", DAMAGES)
def test_an_unreadable_save_with_no_copy_is_kept_aside_and_the_box_says_so(
    plug_in, state_dir, damage
):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    win_blue(table, 3)
    table.switch_off()
    DAMAGES[damage](state_dir / "games.sqlite")
    damaged = (state_dir / "games.sqlite").read_bytes()
    shutil.rmtree(state_dir / "copies")

    again = plug_in()
    assert again.screen == "lobby"
    assert "I could not read the saved games" in again.said
    assert (state_dir / "games.sqlite.unreadable-1").read_bytes() == damaged
    again.start("quiz", [1, 2])
    assert [entry.setup.game for entry in entries_in(state_dir)] == ["quiz"]


def test_a_state_directory_that_cannot_be_made_stops_no_game(plug_in, state_dir, caplog):
    state_dir.write_text("a file is in the way")
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    win_blue(table, 3)
    win_blue(table, 2)
    assert table.scores == {1: 0, 2: 1, 3: 1, 4: 0}
    assert len(caplog.records) == 1

    state_dir.unlink()
    win_blue(table, 4)
    assert not table.page.table.warnings
    assert plug_in().state == table.state
