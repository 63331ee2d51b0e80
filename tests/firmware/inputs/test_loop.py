"""The real loop's errands, by their order and never by their speed."""

import time
from contextlib import closing

import pytest

from firmware.base.priority import Priority
from firmware.inputs.loop import Loop
from firmware.inputs.mock import MockButtons
from firmware.model.settings import ButtonSettings


class Core:
    def __init__(self, wake_at):
        self.wake_at = wake_at
        self._give_up_at = time.monotonic_ns() + 20 * 10**9

    def feed(self, edge):
        self.fed = edge

    def advance(self, now):
        self.now = now
        assert now < self._give_up_at, "the errand never ran"


@pytest.mark.parametrize("wake_at", [None, 1], ids=["idle", "never idle"])
def test_only_the_latest_idle_errand_runs_and_after_all_the_others(wake_at):
    done = []

    def errand(name):
        yield
        done.append(name)
        loop.stop()

    with closing(MockButtons(ButtonSettings())) as pins:
        loop = Loop(pins)
        loop.post(lambda: loop.when_idle(errand("outdated")))
        loop.post(lambda: loop.when_idle(errand("latest")))
        loop.post(lambda: done.append("urgent"))
        loop.run(Core(wake_at))
    assert done == ["urgent", "latest"]


def test_an_idle_errand_is_put_aside_for_a_press_and_then_finished():
    core, priority, seen = Core(None), Priority(), []

    def errand():
        pins.set(2, True, time.monotonic_ns())
        yield
        seen.append((core.fed.button, 0 < priority.claimed_until <= time.monotonic_ns()))
        loop.stop()

    with closing(MockButtons(ButtonSettings())) as pins:
        loop = Loop(pins, priority=priority)
        loop.post(lambda: loop.when_idle(errand()))
        loop.run(core)
    assert seen == [(2, True)]


def test_an_errand_that_found_the_loop_busy_runs_as_of_when_it_came():
    core, moments = Core(None), {}

    def busy():
        loop.post(order)
        moments["press"] = time.monotonic_ns()

    def order():
        moments["order"] = core.now
        loop.stop()

    with closing(MockButtons(ButtonSettings())) as pins:
        loop = Loop(pins)
        loop.post(busy)
        loop.run(core)
    assert moments["order"] <= moments["press"]
