"""A race that a restart broke is never judged as if it were whole."""

import pytest

PLAYERS = (2, 3, 4)


@pytest.fixture
def restarted(plug_in):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.slap(2, 3)
    return plug_in()


@pytest.mark.parametrize("wait", [0, 40, 600])
@pytest.mark.parametrize("answers", [(), (4,), (4, 3), (4, 3, 2)])
def test_the_first_red_call_is_a_question(restarted, wait, answers):
    restarted.wait(wait)
    restarted.slap(*answers)
    restarted.tap(1, times=3)
    restarted.wait(10)
    assert restarted.state.doubt.candidates == PLAYERS
    assert "was interrupted" in restarted.listen()


@pytest.mark.parametrize("wait", [0, 40])
@pytest.mark.parametrize("answers", [(4,), (4, 3, 2)])
def test_so_is_a_blue_one_whose_slaps_may_have_come_second(restarted, wait, answers):
    restarted.wait(wait)
    restarted.slap(*answers)
    restarted.tap(1)
    assert restarted.state.doubt.candidates == PLAYERS


@pytest.mark.parametrize("wait", [0, 600])
def test_a_blue_call_with_no_slaps_is_not_taken_for_unanswered_even_after_an_undo(restarted, wait):
    restarted.wait(wait)
    restarted.tap(1)
    restarted.undo()
    restarted.tap(1, times=2)
    assert restarted.state.doubt.candidates == (1, *PLAYERS)


def test_a_later_blue_race_is_whole_and_so_is_the_red_one_after_it(restarted):
    restarted.wait(60)
    restarted.win_blue(4)
    restarted.listen()
    restarted.slap(1, 2)
    restarted.tap(4, times=3)
    assert restarted.scores == {1: 0, 2: 0, 3: -1, 4: 1}


@pytest.mark.parametrize(("actions", "away"), [((), {4}), (("come_back",), set())])
def test_leaving_in_a_race_outlasts_a_restart(plug_in, actions, away):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.slap(2)
    for action in ("step_out", *actions):
        table.act(4, action)
    table = plug_in()
    assert ("come_back" in table.offers(4)) == bool(away)
    table.wait(60)
    assert table.state.away == away
