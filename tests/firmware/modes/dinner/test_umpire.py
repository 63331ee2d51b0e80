"""Seeded properties of the umpire, which needs no box: any slaps, at any distance apart."""

from copy import deepcopy
from random import Random

import pytest
from msgspec.structs import replace

from firmware.base.clock import seconds
from firmware.model.edges import Press
from firmware.modes.dinner.settings import DinnerSettings
from firmware.modes.dinner.umpire import Deadline, Table, Umpire, rulings, steps
from firmware.modes.dinner.umpire.fidgets import Fidgets
from firmware.presses.silences import Silences
from game import dinner
from game.dinner.objections import objection

GAPS = (0, 0.001, 0.3, 1, 2.9, 3.1, 5, 7, 9, 14, 16, 24)
FRESH = Umpire(Fidgets(limit=3))


def later(table, length):
    return replace(table, now=table.now + seconds(length), stamp_ns=table.now + seconds(length))


def slap(umpire, table, seat):
    return steps.slap(umpire, table, Press(button=seat, time_ns=table.stamp_ns, doubt_ns=100_000))


def tables():
    for seed in range(300):
        rng = Random(seed)
        state = dinner.setup(range(1, rng.choice(dinner.PLAYERS) + 1))
        yield rng, Table(state, DinnerSettings(), 0, 0, (), (), {}, Silences())


def races():
    for rng, table in tables():
        umpire = FRESH
        for _ in range(rng.randint(1, 12)):
            umpire = slap(umpire, table, rng.choice(table.state.players))
            table = later(table, rng.choice(GAPS))
        yield rng, umpire, table


def blue(umpire, table):
    return rulings.on_blue(umpire, table, 1)


def suspects(table, ruling):
    """Who takes the card, or among whom the box asks."""
    state, _ = dinner.apply(table.state, ruling)
    return set(state.doubt.candidates if state.doubt else [seat for seat, _ in state.taken])


either_colour = pytest.mark.parametrize("rule", [blue, rulings.on_red])


@either_colour
def test_every_ruling_is_a_legal_move(rule):
    moves = [(table, rule(umpire, table)) for _, umpire, table in races()]
    assert {dinner.Call, dinner.Ask} <= {type(move) for _, move in moves}
    assert not any(objection(table.state, move) for table, move in moves if move)


def test_no_step_changes_the_value_that_it_was_given():
    for rng, umpire, table in races():
        before = deepcopy(umpire)
        slap(umpire, table, rng.choice(table.state.players))
        steps.ruled(umpire, table, blue(umpire, table))
        steps.verdict(umpire, table, umpire.race)
        for step in (steps.lapse, steps.false_alarm, steps.call_red, steps.only_leaning):
            step(umpire, table)
        assert umpire == before


def test_blue_goes_only_to_a_seat_that_slapped():
    for _, umpire, table in races():
        slapped = {slap.answer.seat for slap in umpire.open.slaps + umpire.open.ignored}
        assert suspects(table, blue(umpire, table)) <= {*slapped, table.state.master}


def test_red_never_passes_over_a_sleeper():
    for _, umpire, table in races():
        if ruling := rulings.on_red(umpire, table):
            assert set(table.state.players) - set(umpire.race.order) <= suspects(table, ruling)


@pytest.mark.parametrize(("rule", "place"), [(blue, 0), (rulings.on_red, -1)])
def test_a_race_with_no_slip_gets_cardboards_verdict_and_no_question(rule, place):
    for rng, table in tables():
        umpire, order = FRESH, rng.sample(table.state.players, len(table.state.players))
        for seat in order:
            umpire, table = slap(umpire, table, seat), later(table, rng.uniform(0.001, 2.9))
        assert suspects(table, rule(umpire, table)) == {order[place]}


def test_an_open_race_always_has_an_end():
    for _, umpire, table in races():
        if umpire.race.answers:
            assert Deadline.LAPSE in umpire.deadlines
            assert Deadline.RED in steps.call_red(umpire, table).deadlines


def test_an_undo_restores_the_moment_of_the_call_and_a_redo_that_of_the_undo():
    for rng, before, table in races():
        if not (before.race.answers and (ruling := rulings.on_red(before, table))):
            continue
        after = steps.verdict(steps.ruled(before, table, ruling), table, ruling.race)
        table, seat = later(table, 1 + rng.choice(GAPS)), before.race.order[0]
        after = slap(after, table, seat)
        undone = steps.call_undone(after, table, before)
        assert undone.silent_for == before.silent_for
        assert undone.fidgets == before.fidgets.slapped(seat, table.now)
        assert rulings.on_red(undone, table) == ruling
        redone = steps.settled(undone, table)
        assert (redone.open, redone.fidgets) == (after.open, after.fidgets)
