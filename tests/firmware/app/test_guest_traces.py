"""Made-up traces of guests who do not follow the manual. Line 1 of each is its command."""

import json
from itertools import pairwise
from pathlib import Path

import pytest

from firmware.base.clock import seconds

TRACES = Path(__file__).parents[2] / "traces/guests"


@pytest.fixture
def replay(dodobox):
    def run(name, state_dir=None):
        """The events by kind."""
        trace = TRACES / f"{name}.csv"
        options = trace.read_text().partition("\n")[0].split()[4:]
        options = [state_dir if option == "DIR" else option for option in options]
        events = {}
        for event in map(
            json.loads, dodobox("replay", trace, *options, "--json").stdout.splitlines()
        ):
            events.setdefault(event["event"], []).append(event)
        return events

    return run


def verdicts(events):
    return [(verdict["colour"], verdict["seat"]) for verdict in events.get("verdict", [])]


def said(events):
    return " ".join(say["text"] for say in events["say"])


def test_the_quickest_on_red_is_not_named_asleep(replay):
    events = replay("red-first-named-asleep")
    assert (verdicts(events), events["doubt"][0]["seats"]) == ([], [2, 6])


def test_a_master_who_hears_the_verdict_out_can_overrule(replay):
    events = replay("overrule-too-late")
    assert (len(events["overrule"]), events["state"][0]["away"]) == (1, [])


def test_a_hand_that_stays_down_scores(replay):
    assert verdicts(replay("slap-and-rest")) == [("blue", 2)]


def test_a_child_who_leans_does_not_cut_the_verdict(replay):
    events = replay("card-cut")
    assert "Panda takes blue one, and is master. New blue one. The master" in said(events)
    for say, following in pairwise(events["say"]):
        assert following["at_ns"] >= say["at_ns"] + seconds(say["seconds"] - 0.001)


def test_a_late_call_finds_its_race(replay):
    assert verdicts(replay("late-call")) == [("blue", 3)]


def test_slow_taps_are_one_count(replay):
    assert "Panda takes blue two" in said(replay("slow-taps"))


def test_a_miscount_can_be_heard_in_the_verdict(replay):
    assert "Rabbit takes blue two" in said(replay("red-miscount"))


def test_four_taps_for_three_lose_no_race(replay):
    assert verdicts(replay("four-taps")) == [("red", 6)]


def test_a_hosts_short_hold_gives_no_point(replay):
    events = replay("quiz-short-hold")
    assert (events["answer"][0]["right"], events["state"][0]["scores"]["2"]) == (False, 0)
    assert "hold a little longer" in said(events)


def test_a_lookouts_short_hold_is_no_mistake(replay):
    events = replay("dragon-short-hold")
    assert (events["state"][0]["round"], events["state"][0]["bubble"]) == (2, 0)
    assert "hold a little longer" in said(events)


def test_taps_over_a_second_apart_call_the_red_card(replay):
    assert verdicts(replay("../slow-call")) == [("red", 4)]


def test_an_eager_winners_calls_are_not_dropped(replay):
    assert verdicts(replay("../eager-winner")) == [("blue", 2), ("blue", 2)]


def test_a_guest_who_slipped_twice_and_answered_first_is_asked_about(replay):
    events = replay("../ignored-but-first")
    assert (verdicts(events), events["doubt"][0]["seats"]) == ([], [2, 4])


def test_a_race_that_a_power_cut_broke_is_a_question(replay, tmp_path):
    replay("../before-the-cut", tmp_path)
    events = replay("../after-the-cut", tmp_path)
    assert (verdicts(events), events["doubt"][0]["seats"]) == ([], [2, 3, 4])
