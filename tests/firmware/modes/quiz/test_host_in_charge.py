"""Corrections, early endings and sudden death."""

import pytest

from firmware.base.words import written
from firmware.model.edges import LID
from firmware.model.page import HOST, Configure
from firmware.model.scene import Sand


@pytest.fixture
def table(table):
    table.start("quiz", [1, 2, 3])
    return table


def score(table, *seats):
    for seat in seats:
        table.act(HOST, "open")
        table.slap(seat)
        table.act(HOST, "right")


def quit_from_the_pause(table):
    table.hold(LID)
    table.hold(LID, 4.5)


def test_a_correction_keeps_later_points_and_can_be_undone(table):
    score(table, 1, 2)
    table.listen()
    table.act(HOST, "minus.1")
    assert table.scores == {1: 0, 2: 1, 3: 0}
    assert table.said.startswith("Score corrected. Fox has 0 points.")
    table.undo()
    assert table.scores == {1: 1, 2: 1, 3: 0}


@pytest.mark.parametrize("aside", [(HOST, "plus.2"), (2, "step_out"), (4, "join")])
def test_an_aside_and_its_undo_leave_the_race_and_the_sand_alone(table, aside):
    table.act(HOST, "open")
    table.slap(3, 1)
    sand = table.scene.strip
    table.act(*aside)
    table.act(HOST, "undo")
    assert (table.page.table.spotlight, table.scene.strip) == (3, sand)
    table.act(HOST, "wrong")
    assert table.page.table.spotlight == 1


@pytest.mark.parametrize("way_back", ["minus.2", "undo"])
def test_a_mistaken_win_keeps_the_question_and_the_hosts_choice_in_a_tie(table, way_back):
    score(table, 2, 2, 2, 2)
    table.act(HOST, "open")
    table.slap(1, 3, apart=0)
    table.tap(LID)
    table.hold(LID)
    table.act(HOST, "plus.2")
    table.act(HOST, way_back)
    assert (table.state.question, table.page.table.spotlight) == (5, 3)
    assert isinstance(table.scene.strip, Sand)


@pytest.mark.parametrize("apart", [0, 10**8], ids=["in a tie", "answering"])
def test_taking_out_a_guest_who_buzzed_passes_the_floor_on(table, apart):
    table.act(HOST, "open")
    table.slap(3, 1, apart=apart)
    table.act(HOST, "take_out.3")
    table.act(HOST, "right")
    assert (table.scores[1], table.state.away) == (1, {3})


def test_teams_whose_pooled_points_would_win_are_refused(table):
    score(table, 1, 1, 1, 2, 2)
    table.act(HOST, "regroup", 1, 1, 0)
    assert (table.state.teams, table.state.winner, table.sounds[-1]) == ((), None, "refusal")


def test_a_correction_after_the_end_can_reopen_the_game(table):
    score(table, *[1] * 5)
    table.act(HOST, "plus.2")
    assert (table.state.winner, table.scores[2]) == (1, 1)
    table.act(HOST, "minus.1")
    score(table, 3)
    assert (table.state.winner, table.scores) == (None, {1: 4, 2: 1, 3: 1})


def test_in_a_pause_a_correction_waits_and_an_ending_does_not(table):
    table.hold(LID)
    table.act(HOST, "plus.3")
    assert (table.screen, table.scores[3]) == ("paused", 1)
    table.act(HOST, "end")
    assert (table.screen, table.state.winner) == ("game", 3)


def test_an_ending_stops_the_sand_and_its_undo_gives_the_floor_back(table):
    table.act(HOST, "open")
    table.slap(3)
    table.act(HOST, "winner.2")
    table.wait(30)
    assert (table.state.winner, table.events("answer")) == (2, [])
    assert "refusal" not in table.sounds
    table.undo()
    assert (table.state.winner, table.page.table.spotlight) == (None, 3)


def test_only_endings_ask_first(table):
    offers = table.page.hands[HOST].offers
    asks = {offer.action: written(offer.question, "en") for offer in offers if offer.question}
    assert asks["winner.2"] == "End the quiz now? Rabbit wins."
    assert "end" in asks and "plus.1" not in asks


def test_a_named_winner_is_in_the_history(plug_in, dodobox, state_dir):
    table = plug_in()
    table.start("quiz", [1, 2])
    score(table, 1)
    table.act(HOST, "winner.2")
    history = dodobox("history", "--state-dir", state_dir).stdout
    assert history.endswith("finished    seat 1: 1, seat 2: 0 (winner)\n")


def test_a_sudden_death_takes_the_floor_from_someone_who_is_not_in_it(table):
    score(table, 1, 2)
    table.act(HOST, "open")
    table.slap(3, 2)
    table.act(HOST, "end")
    assert (table.page.table.spotlight, table.page.table.view.finalists) == (2, (1, 2))
    table.act(HOST, "right")
    assert table.state.winner == 2


def test_it_is_all_said_in_french(table):
    table.order(Configure("box.language", "fr"))
    table.act(HOST, "end")
    assert "sont à égalité. Mort subite" in table.said
    table.undo()
    assert table.said.endswith("Le quiz continue.")


def test_quitting_from_the_pause_crowns_the_leader(table):
    score(table, 2)
    quit_from_the_pause(table)
    assert (table.screen, table.state.winner) == ("game", 2)
    assert table.said.startswith("Rabbit wins the quiz!")
    table.undo()
    assert table.state.winner is None


def test_quitting_again_leaves_a_sudden_death(table):
    score(table, 1, 2)
    quit_from_the_pause(table)
    assert table.state.finalists == (1, 2)
    quit_from_the_pause(table)
    assert table.screen == "lobby"


def test_quitting_only_puts_a_quiz_with_no_points_aside(table):
    quit_from_the_pause(table)
    assert (table.screen, table.box.evening.lobby.left_game.over) == ("lobby", False)
