"""A child is at the buttons' power switches. Seats 2 and 4 are wireless."""

import pytest

from firmware.base.clock import ms
from firmware.base.errors import UserError
from firmware.model.edges import LID
from firmware.settings.values import build

LOST = "Rabbit: I can't hear the button. Is it switched on?"
STAND_IN = "Anyone can stand in, with their own button."


def said(table):
    return " ".join(event["text"] for event in table.events("say"))


def verdicts(table):
    return [(event["colour"], event["seat"]) for event in table.events("verdict")]


@pytest.fixture
def rabbits_dinner(mixed):
    """The master is wireless."""
    table = mixed()
    table.start("dinner", [2, 1, 3, 4])
    return table


def test_a_count_that_began_before_the_button_was_back_is_no_call(rabbits_dinner):
    table, button = rabbits_dinner, rabbits_dinner.room.buttons[2]
    button.switch_off()
    table.wait(5)
    table.slap(3, 4, 1)
    table.slap(2, 2, apart=ms(300))
    button.switch_on()
    table.wait(0.2)
    table.tap(2)  # the third of three
    table.wait(1)
    assert verdicts(table) == []
    table.tap(2, times=3)
    assert verdicts(table) == [("red", 1)]


def test_buttons_switched_on_just_before_the_game_put_no_doubt_in_its_first_race(mixed):
    table = mixed()
    table.box.evening.start("dinner", [1, 2, 3, 4], {})
    table.slap(3, 2, 4, apart=ms(250))
    table.tap(1)
    assert verdicts(table) == [("blue", 3)]


def test_a_table_is_told_once_who_may_settle_a_dead_masters_doubt(rabbits_dinner):
    table = rabbits_dinner
    table.slap(3, 4, apart=ms(1))
    table.tap(2)
    table.room.buttons[2].switch_off()
    table.wait(12)
    assert table.said == f"{LOST} {STAND_IN}"
    table.wait(60)
    table.hold(1)
    assert (verdicts(table), said(table).count(STAND_IN)) == ([("blue", 3)], 1)


def test_a_dead_master_is_not_worth_a_word_in_mid_race(rabbits_dinner):
    table, before = rabbits_dinner, said(rabbits_dinner)
    table.slap(3)
    table.room.buttons[2].switch_off()
    table.wait(20)
    assert said(table) == before


def test_a_table_is_told_who_may_turn_the_sand_for_a_dead_lookout(mixed):
    table = mixed()
    table.start("dragon", [2, 1, 3])
    table.room.buttons[2].switch_off()
    table.wait(4)
    assert table.said == f"{LOST} {STAND_IN}"
    table.hold(3)
    assert table.state.phase == "search"


def test_a_spare_that_takes_a_seat_is_announced(quiz):
    quiz.room.buttons[2].switch_off()
    quiz.room.buttons[2] = spare = quiz.room.new_button()
    spare.switch_on()
    quiz.wait(4)
    quiz.slap(2)
    quiz.tap(LID)
    assert "Rabbit: another button has taken this seat." in said(quiz)


def test_a_seats_first_button_replaces_none(mixed):
    table = mixed(seated=[])
    table.room.buttons[2] = first = table.room.new_button()
    first.switch_on()
    table.wait(1)
    table.tap(2)
    assert table.heard.receptions == [(2, "heard")]


def test_a_seat_that_is_listed_twice_is_taken_for_a_slip():
    with pytest.raises(UserError, match="seat 2 twice"):
        build({"buttons.wireless": [2, 2]})
