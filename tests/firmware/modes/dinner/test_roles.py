"""Leaving the table, coming back, and handing the role over."""

NO_POINTS = {1: 0, 2: 0, 3: 0, 4: 0}


def test_a_player_leaves_with_a_hold_and_returns_with_a_tap_that_is_no_answer(table):
    table.hold(4)
    assert "Seat 4 has left" in table.said
    table.tap(4)
    assert table.state.away == set()
    table.slap(2)
    table.tap(1)
    assert table.scores[2] == 1


def test_a_player_who_is_away_cannot_get_the_red_card(table):
    table.hold(4)
    table.slap(3)
    table.tap(1, times=3)
    assert table.scores[2] == -1


def test_nobody_can_leave_to_dodge_a_race(table):
    table.slap(2)
    table.hold(4)
    assert table.state.away == set()


def test_the_master_hands_over_with_four_taps_and_cancels_with_another(table):
    table.tap(1, times=4)
    table.tap(1)
    assert table.state.master == 1
    table.tap(1, times=4)
    table.hold(1)
    assert "cannot be named again" in table.said
    table.hold(3)
    assert table.state.master == 3


def test_a_player_who_returns_in_mid_race_is_not_taken_for_asleep(table):
    table.hold(4)
    table.slap(2, 3)
    table.tap(4)
    table.tap(1, times=3)
    assert table.scores == NO_POINTS
    assert table.events("doubt")[-1]["seats"] == (3, 4)


def test_nobody_can_leave_to_dodge_a_red_call(table):
    table.tap(1, times=3)
    table.hold(4)
    assert table.state.away == set()


def test_after_a_hand_over_the_last_masters_hold_is_no_overrule(table):
    table.win_blue(2)
    table.wait(3)
    table.tap(2, times=4)
    table.hold(1)
    assert (table.state.master, table.scores[2]) == (1, 1)
