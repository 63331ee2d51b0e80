"""Leaving the table, coming back, and handing the role over."""

from firmware.model.edges import LID
from firmware.model.page import Name

NO_POINTS = {1: 0, 2: 0, 3: 0, 4: 0}


def step_out(table, seat):
    table.hold(LID)
    table.hold(seat)
    said = table.said
    table.slap(LID)
    table.listen()
    return said


def test_a_player_leaves_in_a_pause_and_returns_with_a_slap_that_is_no_answer(table):
    assert "Tiger has left" in step_out(table, 4)
    table.slap(4)
    table.slap(4)
    assert table.state.away == set()
    table.slap(2)
    table.tap(1)
    assert table.scores[2] == 1


def test_a_player_who_is_away_cannot_get_the_red_card(table):
    step_out(table, 4)
    table.slap(3)
    table.tap(1, times=3)
    assert table.scores[2] == -1


def test_a_master_who_has_gone_is_taken_out_by_anyone(table):
    assert step_out(table, 1) == "Fox has left. Slap to come back. Tap the lid to go on."
    assert table.said == "Choose a new master. New master: hold your button."
    table.hold(3)
    assert (table.state.master, table.state.away) == (3, {1})


def test_a_slap_brings_a_guest_back_in_a_pause_too(table):
    step_out(table, 4)
    table.hold(LID)
    table.slap(4)
    assert table.state.away == set()


def test_a_late_guest_is_told_how_to_join_once_and_never_in_a_race(table):
    table.slap(2, 7)
    assert table.listen() == table.opening
    table.hold(1)
    table.slap(7)
    assert table.listen() == "To join, hold the lid to pause, then hold your button."
    spoken = len(table.events("say"))
    table.slap(8)
    assert len(table.events("say")) == spoken


def test_a_late_guest_joins_with_no_points_and_one_more_red_card(table):
    reds = len(table.state.red_pile)
    assert step_out(table, 7).startswith("Welcome, Turtle!")
    assert (table.scores[7], len(table.state.red_pile)) == (0, reds + 1)
    table.win_blue(7)
    assert table.state.master == 7
    table.undo()
    table.undo()
    assert (table.said, table.state.seats) == ("Undone. Turtle is out again.", (1, 2, 3, 4))


def test_a_rematch_is_for_those_who_were_there_in_the_end(table):
    step_out(table, 7)
    step_out(table, 3)
    table.hold(LID)
    table.hold(LID, 4.1)
    table.hold(LID)
    assert table.state.seats == (1, 2, 4, 7)


def test_a_newcomer_and_their_name_survive_a_power_cut(plug_in):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.order(Name(9, "Zoé"))
    table.act(9, "join")
    table.win_blue(9)
    assert "Zoé is master. Zoé has 1 point." in plug_in().said


def test_the_master_hands_over_with_four_taps_and_cancels_with_another(table):
    table.tap(1, times=4)
    table.tap(1)
    assert table.state.master == 1
    table.tap(1, times=4)
    table.hold(1)
    assert "cannot be named again" in table.listen()
    table.hold(3)
    assert table.state.master == 3


def test_a_player_who_returns_in_mid_race_is_not_taken_for_asleep(table):
    step_out(table, 4)
    table.slap(2, 3)
    table.tap(4)
    table.tap(1, times=3)
    assert table.scores == NO_POINTS
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_after_a_hand_over_the_last_masters_hold_is_no_overrule(table):
    table.win_blue(2)
    table.wait(3)
    table.tap(2, times=4)
    table.hold(1)
    assert (table.state.master, table.scores[2]) == (1, 1)
