"""What a buzz's lamp and sound wait for, and what they do not."""

import pytest

from firmware.base.clock import ms
from firmware.model.edges import LID
from firmware.model.page import HOST


@pytest.fixture
def open_quiz(set_table):
    def open_quiz(config=None):
        table = set_table(config)
        table.start("quiz", [1, 2, 3])
        table.tap(LID)
        return table

    return open_quiz


def sounds_after(table, wait_ms, *changes):
    """Each change is (milliseconds from now, seat, closed), with no bounce."""
    start, heard = table.now + 1, len(table.sounds)
    for after_ms, seat, closed in changes:
        table.loop.run_until(start + ms(after_ms) - 1)
        table.pins.set(seat, closed, start + ms(after_ms))
    table.loop.run_until(start + ms(wait_ms))
    return table.sounds[heard:]


def answer_wrongly_and_lean(table, seat):
    table.down(seat)
    table.act(HOST, "wrong")


def test_a_buzz_does_not_wait_for_a_neighbour_who_is_letting_go(open_quiz):
    table = open_quiz()
    answer_wrongly_and_lean(table, 1)
    assert sounds_after(table, 6.2, (0, 1, False), (1, 2, True)) == ["note2"]


def test_it_still_waits_for_a_rival_who_may_have_tied(open_quiz):
    table = open_quiz()
    answer_wrongly_and_lean(table, 1)
    bouncing = (1.05, 3, True), (2, 3, False), (4, 3, True)
    assert sounds_after(table, 8, (0, 1, False), (1, 2, True), *bouncing) == []
    assert sounds_after(table, 2) == ["doubt"]


def test_the_page_follows_once_the_box_is_idle(open_quiz):
    table, put_off = open_quiz(), []
    table.box.when_idle = put_off.append
    before = table.page
    assert sounds_after(table, 5.2, (0, 2, True)) == ["note2"]
    assert table.page is before
    list(put_off.pop())
    assert "right" in table.offers(HOST)


def test_a_page_that_was_put_aside_never_mixes_two_moments(open_quiz):
    table, put_off = open_quiz(), []
    table.box.when_idle = put_off.append
    before = table.page
    sounds_after(table, 5.2, (0, 2, True))
    half_done = put_off.pop()
    next(half_done)
    table.box.refresh()
    list(half_done)
    assert table.page is before
