"""The dragon's own lines, and what the table is told before each search."""

import pytest

from firmware.base.clock import SECOND
from firmware.model.edges import LID
from firmware.modes.framework.wordings import phrase_of
from game import dragon
from tests.firmware.modes.dragon.test_play import dream_of, play_round, search


def said(table, since=0):
    return [phrase_of(each.key) for show in table.shows[since:] for each in show.speech]


def mutters(table):
    kinds = ("sleeper.mutter", "sleeper.fidget")
    return [show for show in table.shows if show.speech and phrase_of(show.speech[0].key) in kinds]


def test_he_mutters_in_a_search_with_no_repeat_until_all_is_said(table):
    table.start("dragon", [1, 2], search_seconds=600)
    table.hold(1)
    table.wait(600)
    keys = [show.speech[0].key for show in mutters(table)]
    assert len(set(keys[:8])) == 8
    table.wait(300)
    assert len(mutters(table)) == len(keys)


def test_when_he_mutters_does_not_depend_on_the_sand(set_table):
    def moments(length):
        table = set_table(seed=3)
        table.start("dragon", [1, 2], search_seconds=length)
        table.hold(1)
        turned = table.now
        table.wait(88)
        return [round((show.at_ns - turned) / SECOND) for show in mutters(table)]

    assert moments(90) == moments(900) != []


def test_he_never_mutters_over_the_narrator(table):
    table.start("dragon", [1, 2], search_seconds=600)
    table.hold(1)
    for _ in range(40):
        table.tap(LID)
    assert table.state.phase == "search"
    assert not mutters(table)


@pytest.mark.parametrize(
    ("card", "heard"), [("whisper", False), ("lullaby", False), ("coins", True)]
)
def test_he_is_quiet_while_the_table_whispers_or_sings(set_table, card, heard):
    table = dream_of(set_table, card, search_seconds=300)
    table.hold(table.state.lookout)
    table.wait(299)
    assert bool(mutters(table)) == heard


@pytest.mark.parametrize("card", dragon.DREAMS + dragon.NIGHTMARES)
def test_he_tells_each_dream_before_the_narrator_gives_its_rule(set_table, card):
    table = dream_of(set_table, card)
    table.listen()
    assert said(table).index(f"sleeper.{card}") < said(table).index(f"dragon.{card}")


def test_he_stirs_three_times_as_the_bubble_nears_and_then_wakes(table):
    table.start("dragon", [1, 2])
    search(table)
    stirs = {}
    for seat in (1, 2) * 5:
        table.tap(seat)
        first, *rest = next(show.speech for show in reversed(table.shows) if show.speech)
        for key in (phrase_of(each.key) for each in (first, *rest)):
            if key.startswith("sleeper."):
                assert first.key == "dragon.counted"
                stirs[key] = table.state.chair(1).mistakes + table.state.chair(2).mistakes
    assert stirs == {"sleeper.uneasy": 3, "sleeper.restless": 6, "sleeper.waking": 8}
    mark = len(table.shows)
    table.hold(1)
    assert said(table, mark)[:2] == ["dragon.lost", "sleeper.woken"]


def test_he_stirs_when_the_box_counts_on_screen(table):
    table.start("dragon", [1, 2], hoard="screen", level="easy", scales=20)
    search(table)
    assert said(table).index("dragon.mistakes") < said(table).index("sleeper.uneasy")


def test_he_finds_that_he_was_robbed(table):
    table.start("dragon", [1, 2], level="easy")
    for _ in range(3):
        play_round(table)
    assert said(table).index("dragon.won") + 1 == said(table).index("sleeper.robbed")


@pytest.mark.parametrize(
    ("hoard", "first", "later"),
    [
        ("own", {"stir", "deal"}, {"tiles_back", "draw"}),
        ("printed", {"stir", "dealt"}, {"tiles_back", "drawn"}),
        ("screen", {"dealt"}, {"drawn"}),
    ],
)
def test_each_hoard_gets_its_own_chores(table, hoard, first, later):
    def chores(since):
        keys = {key.removeprefix("dragon.") for key in said(table, since)}
        return keys & {"stir", "deal", "dealt", "tiles_back", "draw", "drawn"}

    table.start("dragon", [1, 2], hoard=hoard, level="easy", scales=50)
    assert chores(0) == first
    assert {"dragon.first_lookout", "dragon.duties", "dragon.time_on_lamp"} <= set(said(table))
    mark = len(table.shows)
    play_round(table)
    assert chores(mark) == later


def test_by_the_third_round_the_briefing_is_short(table):
    table.start("dragon", [1, 2], level="easy")
    play_round(table)
    mark = len(table.shows)
    play_round(table)
    assert {"dragon.draw_briefly", "dragon.call_the_time"} <= set(said(table, mark))
    assert "dragon.duties" not in said(table, mark)


def test_a_lookout_who_cannot_see_the_time_is_not_asked_for_it(set_table):
    table = set_table({"lamps.type": "none"})
    table.start("dragon", [1, 2])
    assert not {"dragon.time_on_lamp", "dragon.call_the_time"} & set(said(table))


def test_after_musical_chairs_the_lookout_is_told_where_the_time_is(set_table):
    table = dream_of(set_table, "wrong_bag")
    table.listen()
    assert "dragon.moved_lamp" in said(table)
