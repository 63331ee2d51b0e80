"""The box that comes back is not quite the one that saved."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.model.edges import LID
from firmware.model.page import Configure
from tests.table import SavingTable

DECK = Path(__file__).parents[2] / "stored/format-2/decks/saved_1.csv"
FOUR_SEATS = {"buttons.seats": [4, 5, 6, 12]}


def test_dinner_does_not_call_an_unwired_seat_asleep(plug_in, dodobox, state_dir, tmp_path):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4, 5])
    table = plug_in(FOUR_SEATS)
    said = table.listen()
    assert "that seat has no button now" in said
    assert "Slap to come back" not in said
    assert table.state.away == {5}
    table.slap(2, 4, 3)
    table.tap(1, times=3)
    table.wait(15)
    assert table.state.doubt.candidates == (2, 3, 4)
    table.act(1, "decide.3")

    table.switch_off()
    dodobox("export", "--state-dir", state_dir, "-o", tape := tmp_path / "game.csv")
    state = json.loads(dodobox("replay", tape, "--json").stdout.splitlines()[-1])
    assert (state["away"], state["scores"]["3"]) == ([5], -1)


@pytest.mark.parametrize("seats", [[5, 1, 2, 3, 6], [6, 1, 2, 3, 5]])
def test_dinner_replaces_an_unwired_master(plug_in, seats):
    plug_in().start("dinner", seats)
    table = plug_in(FOUR_SEATS)
    table.listen()
    table.hold(2)
    assert (table.state.master, table.state.away) == (2, {5, 6})


def test_anyone_stands_in_for_an_unwired_lookout(plug_in):
    plug_in().start("dragon", [5, 1, 2])
    table = plug_in(FOUR_SEATS)
    table.hold(2)
    assert table.state.phase == "search"


def test_a_quiz_passes_over_an_unwired_seat_that_was_to_answer(plug_in):
    table = plug_in()
    table.start("quiz", [1, 2, 5])
    table.tap(LID)
    table.slap(1, 5, 2)
    table.hold(LID)
    table = plug_in(FOUR_SEATS)
    table.tap(LID)
    assert table.scores == {1: 0, 2: 1, 5: 0}


def test_the_warning_ends_with_the_game(plug_in):
    plug_in().start("quiz", [1, 2, 5])
    table = plug_in(FOUR_SEATS)
    assert table.page.table.warnings
    table.hold(LID)
    table.hold(LID, 4.2)
    assert (table.screen, table.page.table.warnings) == ("lobby", ())


def test_a_game_with_no_seat_left_waits_for_its_buttons(plug_in):
    plug_in().start("reflex", [5])
    table = plug_in(FOUR_SEATS)
    assert (table.screen, "no button now" in table.said) == ("lobby", True)
    assert plug_in().screen == "game"


@pytest.mark.parametrize(("version", "name"), [(1, "deck.csv"), (2, "decks/saved_1.csv")])
@pytest.mark.parametrize("restore", [shutil.move, shutil.copytree])
def test_a_state_directory_takes_its_deck_with_it(
    plug_in, state_dir, tmp_path, version, name, restore
):
    (deck := tmp_path / "old" / name).parent.mkdir(parents=True)
    shutil.copy(DECK, deck)
    choices = {"dinner.deck": {"value": str(deck), "configured": "classic"}}
    file = json.dumps({"version": version, "choices": choices})
    (tmp_path / "old/preferences.json").write_text(file)
    restore(tmp_path / "old", state_dir)
    assert plug_in().page.settings.games["dinner"].deck == str(state_dir / name)


def test_the_configs_deck_is_not_taken_for_one_of_the_same_name(plug_in, state_dir, tmp_path):
    config = {"dinner.deck": str(shutil.copy(DECK, tmp_path / "deck.csv"))}
    plug_in(config).order(Configure("dinner.deck", config["dinner.deck"]))
    shutil.copy(DECK, state_dir / "deck.csv")
    assert plug_in(config).page.settings.games["dinner"].deck == config["dinner.deck"]


@pytest.fixture
def config(tmp_path):
    (path := tmp_path / "box.toml").write_text('dinner.deck = "ours.csv"')
    return path


@pytest.fixture
def deleted_deck(state_dir, tmp_path):
    deck = shutil.copy(DECK, tmp_path / "ours.csv")
    table = SavingTable(state_dir, {"dinner.deck": str(deck)})
    table.start("dinner", [1, 2, 3, 4])
    table.win_blue(2)
    table.switch_off()
    deck.unlink()


def first_words(*options):
    command = [sys.executable, "-um", "firmware", "run", "--virtual", "--no-browser", "--json"]
    with subprocess.Popen([*command, "--port", "0", *options], stdout=subprocess.PIPE) as box:
        try:
            return next(e["text"] for e in map(json.loads, box.stdout) if e["event"] == "say")
        finally:
            box.kill()


def test_run_resumes_with_the_saved_cards(deleted_deck, state_dir, config):
    said = first_words("--state-dir", state_dir, "--config", config)
    assert "A new game will use my own. Welcome back!" in said


def test_the_service_says_a_bad_deck_as_it_starts(state_dir, config):
    said = first_words("--service", "--state-dir", state_dir, "--config", config)
    assert said.startswith("I cannot read your cards.")


def test_run_says_a_missing_bank_and_starts_all_the_same(state_dir, tmp_path):
    (config := tmp_path / "quiz.toml").write_text('[quiz]\nquestions = "gone.csv"\n')
    said = first_words("--state-dir", state_dir, "--config", config)
    assert said.startswith("I cannot read your questions.")


def test_replay_needs_the_deck_only_for_a_new_game(
    deleted_deck, dodobox, state_dir, config, tmp_path
):
    dodobox("export", "--state-dir", state_dir, "-o", tape := tmp_path / "game.csv")
    (trace := tmp_path / "trace.csv").write_text("time_ns,button,level\n1000,3,0\n90000000,3,1\n")
    for source in ([tape], [trace, "--state-dir", state_dir]):
        output = dodobox("replay", *source, "--config", config, "--json").stdout
        assert json.loads(output.splitlines()[-1])["scores"]["2"] == 1
    new = dodobox("replay", trace, "--config", config, "--game", "dinner", "--seats", "1,2,3,4")
    assert (new.exit_code, "ours.csv" in new.stderr) == (2, True)
