"""What the table must hear is never lost to a lesser remark."""

from itertools import pairwise

import pytest

from firmware.base.clock import seconds
from firmware.model.edges import LID


@pytest.fixture
def table(table):
    """Panda has just won a card, and the box has begun to say so."""
    table.start("dinner", [1, 2, 3, 4])
    table.win_blue(3)
    return table


def uncut(table):
    table.listen()
    says = table.events("say")
    return all(a["at_ns"] + seconds(a["seconds"] - 0.001) <= b["at_ns"] for a, b in pairwise(says))


@pytest.mark.parametrize("button", [LID, 9])
def test_a_child_at_the_lid_or_an_empty_seat_waits_for_the_verdict(table, button):
    for _ in range(4):
        table.tap(button)
    assert uncut(table)
    assert len(table.events("say")) > 2


def test_a_childs_fiddling_does_not_pile_up(table):
    table.hold(LID)
    table.tap(1)
    table.tap(3, times=2)
    for _ in range(3):
        for seat in (2, 4):
            table.hold(seat, 0.8)
    assert table.listen().count("Hold a little longer") == 1


def test_a_card_that_a_pause_cut_short_is_read_when_play_goes_on(table):
    table.wait(5)
    table.hold(LID)
    assert "New blue one" not in table.listen()
    table.slap(LID)
    assert table.said.startswith("Play on! New blue one. The master")
    assert "Panda takes" not in table.said  # which had been heard


def test_a_verdict_comes_first_and_then_the_card_that_it_cut_short(table):
    table.wait(3)
    table.slap(2)
    table.tap(3, times=2)
    assert "Rabbit takes blue two" in table.said.partition("New ")[0]
    assert (table.said.count("New blue"), table.said.count("Panda")) == (2, 0)


def test_a_card_that_has_been_taken_back_is_not_read(table):
    table.undo()
    assert table.listen() == "Undone. Panda gives back blue one."


def test_a_tip_that_was_never_heard_is_taught_later(table):
    table.undo()
    table.tap(1)
    assert table.listen().endswith("Wrong response? Fox, hold your button.")
