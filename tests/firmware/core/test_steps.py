"""An order counts only for the step that its page was showing."""

import pytest

from firmware.model.page import HOST, Act


@pytest.fixture
def table(table):
    table.start("quiz", [1, 2, 3])
    table.act(HOST, "open")
    table.slap(2, 3, 1)
    return table


def as_shown(table, action, by=HOST):
    return Act(by, action, (), table.page.hands[by].step)


@pytest.mark.parametrize("apart", [0, 0.1, 5])
def test_the_same_tap_twice_judges_one_player(table, apart):
    wrong = as_shown(table, "wrong")
    table.box.order(wrong)
    if apart:
        table.wait(apart)
    table.order(wrong)
    assert [answer["seat"] for answer in table.events("answer")] == [2]


def test_a_tap_on_what_the_page_shows_now_counts(table):
    for _ in range(2):
        table.order(as_shown(table, "wrong"))
    assert [answer["seat"] for answer in table.events("answer")] == [2, 3]


def test_a_tap_that_crossed_the_end_of_the_sand_judges_nobody_else(table):
    right = as_shown(table, "right")
    table.wait(10.2)
    offers = table.page.hands[HOST].offers
    assert [(offer.action, offer.enabled) for offer in offers[:2]] == [("right", 0), ("wrong", 0)]
    table.order(as_shown(table, "right"))
    table.wait(2)
    table.order(right)
    assert table.scores == {1: 0, 2: 0, 3: 0}


def test_one_guests_order_makes_no_other_hand_stale(set_table):
    table = set_table()
    for join in [as_shown(table, "join", seat) for seat in (1, 2, 3)]:
        table.order(join)
    assert table.page.guests.joined == [1, 2, 3]


def test_leaving_a_game_asks_first(table):
    table.act(HOST, "pause")
    offers = table.page.hands[HOST].offers
    asked = {offer.action for offer in offers if offer.question and offer.enabled}
    about_each = [f"{name}.{seat}" for seat in (1, 2, 3) for name in ("winner", "take_out")]
    assert asked == {"quit", "end", *about_each}
