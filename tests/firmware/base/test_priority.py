"""Work that can wait gives way to a press, but is never starved."""

import time

import pytest

from firmware.base.clock import ms
from firmware.base.priority import CLAIM_NS, LONGEST_RUN_NS, Priority


def test_a_thread_gives_way_until_the_claim_is_over():
    priority, now = Priority(), time.monotonic_ns()
    priority.claim(now)
    priority.give_way()
    assert time.monotonic_ns() >= now + CLAIM_NS


def test_a_loop_that_hangs_holds_nobody_for_ever():
    priority, now = Priority(), time.monotonic_ns()
    with priority.deciding():
        priority.give_way()
        assert time.monotonic_ns() >= now + CLAIM_NS


@pytest.mark.parametrize("every_ms", [1, 10, 24, 26, 40, 55, 200])
def test_a_switch_that_never_stops_leaves_others_their_turn(every_ms):
    priority, held, run, longest = Priority(), 0, 0, 0
    for now_ms in range(10_000):
        if now_ms % every_ms == 0:
            priority.claim(ms(now_ms))
        run = run + 1 if ms(now_ms) < priority.claimed_until else 0
        held, longest = held + bool(run), max(longest, run)
    assert 0 < held < 6_000
    assert ms(longest) <= LONGEST_RUN_NS + CLAIM_NS
