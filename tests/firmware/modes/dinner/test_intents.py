"""What a guest or the host asks for is done whole, whenever they ask, and undone whole."""

import pytest

from firmware.model.page import HOST, Sit


def test_one_undo_takes_back_making_a_master(table):
    table.act(HOST, "lead.3")
    table.undo()
    assert table.state.master == 1


def ask_who_was_last(table):
    table.slap(2)
    table.tap(1, times=3)
    table.wait(11)
    assert table.state.doubt.candidates == (3, 4)


@pytest.mark.parametrize(
    ("guest", "asked", "takers"), [(4, False, [3]), (2, True, []), (1, False, [])]
)
def test_anyone_is_taken_out_during_a_question_and_a_newcomer_has_the_seat(
    table, guest, asked, takers
):
    ask_who_was_last(table)
    table.act(HOST, f"take_out.{guest}")
    assert (table.state.away, [seat for seat, _ in table.state.taken]) == ({guest}, takers)
    assert ("decide.3" in table.offers(HOST)) == asked
    table.order(Sit(guest, "her phone", "Zoé"))
    assert table.state.away == set()


def test_the_namer_is_taken_out_too(table):
    table.slap(2, 3)
    table.tap(1, times=3)
    table.act(HOST, "take_out.4")
    table.hold(2)
    assert (table.state.master, table.state.away) == (2, {4})


def test_leaving_in_a_race_shows_on_that_phone_alone_and_as_it_would_with_no_race(table):
    table.act(4, "step_out")
    with_no_race = table.page.hands[4]
    table.act(4, "come_back")
    table.listen()
    table.slap(2)
    before, shows = table.page, len(table.shows)
    table.act(4, "step_out")
    assert table.page.hands[4] == with_no_race
    assert (table.page.table, len(table.shows)) == (before.table, shows)
    assert all(table.page.hands[by] == before.hands[by] for by in (HOST, 1, 2, 3))


def test_it_takes_effect_without_a_word_when_the_race_lapses(table):
    table.slap(2)
    table.act(4, "step_out")
    spoken = len(table.events("say")), len(table.sounds)
    table.wait(26)
    assert (table.state.away, len(table.events("say")), len(table.sounds)) == ({4}, *spoken)


def test_or_with_the_verdict_which_one_undo_still_takes_back(table):
    table.slap(2, 3)
    table.act(4, "step_out")
    table.tap(1)
    assert (table.scores[2], table.state.away) == (1, {4})
    table.undo()
    assert table.scores[2] == 0
    table.tap(1, times=2)
    assert (table.scores[2], table.state.away) == (1, {4})


@pytest.mark.parametrize("sleeper", [3, 4])
def test_leaving_dodges_no_red_card_and_earns_none_unasked(table, sleeper):
    table.slap(2, 3)
    table.act(4, "step_out")
    table.tap(1, times=3)
    assert table.state.doubt.candidates == (3, 4)
    table.act(1, f"decide.{sleeper}")
    assert (table.scores[sleeper], table.state.away) == (-1, {4})


def test_nor_does_leaving_during_the_question(table):
    ask_who_was_last(table)
    table.act(4, "step_out")
    assert (table.state.doubt.candidates, table.offers(4)) == ((3, 4), ["come_back"])


@pytest.mark.parametrize(
    "change_of_mind", [lambda table: table.act(4, "come_back"), lambda table: table.slap(4)]
)
def test_one_who_comes_back_before_the_verdict_never_left(table, change_of_mind):
    table.slap(2)
    table.act(4, "step_out")
    change_of_mind(table)
    table.tap(1)
    assert (table.scores[2], table.state.away) == (1, set())


@pytest.mark.parametrize(("after", "points"), [(25, 0), (70, 1)])
def test_a_verdict_can_be_overruled_for_a_while_after_a_restart(plug_in, after, points):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.slap(3, 2)
    table.tap(1)
    table = plug_in()
    table.wait(after)
    table.hold(1)
    assert table.scores[3] == points


def test_but_not_once_the_role_has_been_handed_on(plug_in):
    table = plug_in()
    table.start("dinner", [1, 2, 3, 4])
    table.win_blue(3)
    table.act(HOST, "lead.4")
    assert "overrule" not in plug_in().offers(1)
