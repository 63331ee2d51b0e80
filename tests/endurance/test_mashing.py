"""However the buttons are mashed, the box neither crashes nor corners itself."""

from collections import Counter
from contextlib import closing
from functools import cache
from random import Random

import pytest

from firmware.app.bots import Bots
from firmware.base.clock import seconds
from firmware.base.languages import LANGUAGES
from firmware.base.words import every_fragment, spoken, written
from firmware.core.screens.learning import Learning
from firmware.core.screens.menu import Menu
from firmware.core.screens.paused import Paused
from firmware.inputs.loop import VirtualLoop
from firmware.lights.draw import draw
from firmware.model.edges import LID
from firmware.web.wording import worded
from tests.endurance.mashing import TABLES, mash, whim
from tests.table import Table

MINUTE = seconds(60)
SEATS = [1, 2, 3, 4, 5]
COMING_AND_GOING = ("joined", "left", "returned")

clips = cache(every_fragment)


class Witness:
    """Writes, speaks and draws all that the box puts out, in both languages."""

    def __init__(self, table):
        self.events = Counter()
        self.phrases = Counter()
        self._seen = set()
        table.box.announcer.outputs[:] = [self.show]
        table.box.announcer.on_page = self.page

    def show(self, show):
        self.events.update(event["event"] for event in show.events)
        self.phrases.update(said.key for said in show.speech)
        draw(show.scene, show.at_ns, 8)
        for said in filter(self._is_new, show.speech):
            for language in LANGUAGES:
                assert written(said, language)
                for fragment in spoken(said, language):
                    assert fragment.instead or fragment.text in clips(language)

    def page(self, page):
        for part in filter(self._is_new, (page.table, *page.hands.values())):
            for language in LANGUAGES:
                worded(part, language)

    def _is_new(self, value):
        before = len(self._seen)
        self._seen.add(hash(repr(value)))
        return len(self._seen) > before


@pytest.fixture
def table():
    table = Table({"buttons.seats": [4, 5, 6, 12, 13]})
    with closing(table.pins):
        yield table


def start(table, game, seats, **settings):
    """Nobody here waits for the box to finish speaking."""
    table.box.evening.start(game, seats, settings)
    table.box.refresh()
    table.wait(0.01)


def rough_up(table, rng, length_ns, orders_an_edge=0.0, lid=True):
    for edge in mash(rng, SEATS, table.now, table.now + length_ns):
        table.loop.run_until(edge.time_ns)
        if lid or edge.button != LID:
            table.box.feed(edge)
        if rng.random() < orders_an_edge:
            table.box.order(whim(table.box, rng))
    table.wait(25)
    assert not table.box.stage.faults


def back_to_play(table):
    evening = table.box.evening
    if isinstance(evening.screen, Menu):
        table.hold(LID)
    if isinstance(evening.screen, Paused | Learning):
        table.tap(LID)
    assert evening.screen is (evening.playing or evening.lobby)


def leave_by_the_lid(table):
    """A hold pauses and a long one leaves, once the quiz's host has judged any answer."""
    for _ in range(2 * len(SEATS) + 2):
        if table.box.evening.playing:
            table.hold(LID, 4.2)
    assert table.box.evening.screen is table.box.evening.lobby


def play_to_the_end(table, seed):
    """Bots take every seat, and press only the buttons that a guest could."""
    box = table.box
    mode = box.evening.playing.mode
    box.stage.seat_bots(SEATS)
    loop = VirtualLoop(Bots(box, table.pins, seed), table.pins, table.now)
    while not mode.over:
        assert loop.now < table.now + 120 * MINUTE, f"no way on from {mode.state}"
        loop.run_until(loop.now + seconds(5))
    loop.run_until(loop.now + seconds(5))
    table.loop.now = loop.now
    box.stage.seat_bots(())


@pytest.mark.slow
def test_six_hours_of_mashing_at_dinner(table):
    rng, witness, evening = Random(1), Witness(table), table.box.evening
    table.box.announcer.on_page = None
    for spell in range(6 * 60 // 2):
        if not evening.playing or evening.playing.game.name != "dinner":
            leave_by_the_lid(table)
            start(table, "dinner", rng.sample(SEATS, rng.randint(4, 5)))
        rough_up(table, rng, 2 * MINUTE)
        back_to_play(table)
        if spell % 15 == 14 and evening.playing:
            play_to_the_end(table, spell)
        elif spell % 15 == 7:
            leave_by_the_lid(table)
    for kind in (
        "verdict",
        "doubt",
        "overrule",
        "undo",
        "redo",
        "pause",
        "fault",
        *COMING_AND_GOING,
    ):
        assert witness.events[kind] >= 5, witness.events
    for miss in ("between", "too_short", "too_long"):
        assert witness.phrases[f"box.miss_{miss}"] >= 5, miss


@pytest.mark.parametrize(("game", "seats"), [("dinner", [1, 2, 3, 4]), ("quiz", [1, 2])])
def test_a_game_still_ends_whoever_came_and_went_in_its_pauses(table, game, seats):
    rng, witness = Random(3), Witness(table)
    table.box.announcer.on_page = None
    for seed in range(4):
        start(table, game, seats)
        table.hold(LID)
        assert table.box.evening.screen is not table.box.evening.playing
        rough_up(table, rng, MINUTE, lid=False)
        back_to_play(table)
        play_to_the_end(table, seed)
        leave_by_the_lid(table)
    for kind in COMING_AND_GOING:
        assert witness.events[kind] >= 3, witness.events


@pytest.mark.parametrize("name", TABLES)
def test_mashing_any_game_while_phones_give_orders(table, name, seed=2):
    rng, witness = Random(seed), Witness(table)
    game, seats, settings = TABLES[name]
    for _ in range(3):
        start(table, game, seats, **settings)
        rough_up(table, rng, MINUTE, orders_an_edge=0.25)
        back_to_play(table)
        leave_by_the_lid(table)
    assert witness.events["lobby"] >= 3
