"""A buzz never waits for the disk, and a move always does."""

from threading import Event

import pytest

from firmware.base.clock import ms
from firmware.core.world import Store
from firmware.model.edges import LID
from firmware.model.page import HOST, Act
from firmware.model.scene import GOLD, RED, Blink, Steady
from firmware.settings.values import build
from firmware.storage.journal import Journal
from firmware.storage.preferences import Preferences
from firmware.storage.recordings import Recordings
from firmware.storage.writer import Writer


@pytest.fixture
def unsaved():
    """What the disk has not finished writing. Clearing it lets the disk catch up."""
    return []


@pytest.fixture
def table(set_table, unsaved):
    """A quiz in which seat 1 is answering."""
    store = Store(saving=lambda: bool(unsaved))
    table = set_table(store=store)
    table.start("quiz", [1, 2, 3], penalty=1)
    table.tap(LID)
    table.slap(1)
    store.save = unsaved.append
    return table


def press_cleanly(table, *seats):
    """Returns the shows of the next 5.2 ms: 5 confirm a press, and 0.1 rule out a tie."""
    shown = len(table.shows)
    for seat in seats:
        table.pins.set(seat, True, table.now + 1)
    table.loop.run_until(table.now + ms(5.2))
    return table.shows[shown:]


def test_a_buzz_lights_and_sounds_while_the_last_judgement_is_being_saved(table, unsaved):
    table.act(HOST, "wrong")
    [show] = press_cleanly(table, 2)
    assert unsaved
    assert (show.sounds, show.scene.lamps[2]) == (("note2",), Steady(GOLD))


def test_the_judgement_itself_still_waits_for_the_disk(table, unsaved):
    before, page = table.shows[-1], table.page
    table.act(HOST, "wrong")
    [show] = press_cleanly(table, 2)
    table.wait(1)
    assert (table.shows[-1], table.page) == (show, page)
    assert (show.speech, show.events, show.scene.strip) == ((), (), before.scene.strip)
    assert show.scene.lamps[1] == before.scene.lamps[1]

    unsaved.clear()
    table.wait(0.01)
    assert table.shows[-1].sounds == ("wrong",)
    assert [show.speech for show in table.shows if show.speech][-1][0].key.startswith("quiz.wrong")
    assert [event["seat"] for event in table.events("buzz")] == [1, 2]
    assert table.scene.lamps == {2: Steady(GOLD)}


def test_a_page_that_was_put_off_does_not_show_the_judgement_either(table):
    put_off, page = [], table.page
    table.box.when_idle = put_off.append
    table.slap(2)
    table.act(HOST, "wrong")
    list(put_off.pop())
    assert table.page is page


def test_a_turn_that_a_judgement_passes_on_waits_with_it(table, unsaved):
    table.slap(2)
    shown = len(table.shows)
    table.act(HOST, "wrong")
    table.slap(3)
    assert table.shows[shown:] == []
    unsaved.clear()
    table.wait(0.01)
    assert table.shows[-1].sounds == ("wrong", "note2")


def test_a_tie_blinks_at_once(table):
    table.act(HOST, "wrong")
    [show] = press_cleanly(table, 2, 3)
    assert show.sounds == ("doubt",)
    assert {seat for seat, lamp in show.scene.lamps.items() if isinstance(lamp, Blink)} == {2, 3}


def test_so_does_a_false_start(table):
    table.act(HOST, "right")
    [show] = press_cleanly(table, 2)
    assert (show.sounds, show.scene.lamps[2]) == (("refusal",), Blink(RED))


def test_a_buzz_does_not_let_out_a_point_that_is_won_before_the_disk_is_done(table):
    table.act(HOST, "wrong")
    [show] = press_cleanly(table, 2)
    table.order(Act(HOST, "right"))
    assert table.scores[2] == 1
    assert table.shows[-1] is show


@pytest.mark.parametrize(("owner", "chore"), [(Recordings, "sync"), (Journal, "copy")])
def test_nothing_waits_for_the_recording_or_the_spare_copy(
    owner, chore, set_table, state_dir, monkeypatch
):
    reached, finish = Event(), Event()
    writer = Writer(state_dir, Preferences(state_dir, build({})), print, in_background=True)
    store = writer.store()

    def hang(*_):
        if not store.saving():
            reached.set()
            finish.wait(60)

    monkeypatch.setattr(owner, chore, hang)
    table = set_table(store=store)
    table.box.evening.start("quiz", [1, 2])
    try:
        assert reached.wait(60)
        table.tap(LID)
        [show] = press_cleanly(table, 2)
        assert (show.sounds, show.events[0]["event"]) == (("note2",), "buzz")
    finally:
        finish.set()
        writer.close()
