from random import Random

from benchmarks.playtesters.habits import CAREFUL
from firmware.base.clock import MILLISECOND, SECOND, seconds
from firmware.base.words import line
from firmware.model.scene import DARK
from firmware.model.show import Show
from firmware.modes.dinner import cardboard
from firmware.modes.framework.hands import Hands
from firmware.modes.framework.playtesters.senses import Senses


def test_presses_that_overlap_are_one_bouncy_press():
    hands = Hands(Random(0))
    hands.press(3, 4, after=1)
    hands.press(3, 0.1, after=2)
    hands.now = seconds(10)
    edges = list(hands.due_edges())
    assert len(edges) > 2
    assert {edge.time_ns // (10 * MILLISECOND) for edge in edges} == {100, 500}
    assert (edges[0].closed, edges[-1].closed, hands.next_at) == (True, False, None)


def test_letting_go_ends_the_press_that_has_begun_and_drops_the_next():
    hands = Hands(Random(0))
    hands.press(3, 2)
    hands.press(3, 1, after=3)
    hands.now = seconds(1)
    assert list(hands.due_edges())[-1].closed
    hands.let_go()
    hands.press(3, 1, after=5)
    hands.now = seconds(10)
    last_edges = {edge.time_ns // SECOND: edge.closed for edge in hands.due_edges()}
    assert last_edges == {2: False, 6: True, 7: False}


def test_speech_that_begins_early_cuts_what_was_being_said():
    senses = Senses()
    for at, length in ((0, 10), (4, 2), (7, 1)):
        said = {"event": "say", "text": "Paused.", "at_ns": at * SECOND, "seconds": length}
        senses(Show(at_ns=at * SECOND, scene=DARK, speech=(line("box.paused"),), events=(said,)))
    assert [speech.cut for speech in senses.speeches] == [True, False, False]
    assert senses.quiet_at == 8 * SECOND


def test_blue_goes_to_the_first_and_some_never_notice():
    rng = Random(1)
    races = [cardboard.on_blue([2, 3, 4, 5], CAREFUL, rng) for _ in range(1000)]
    firsts = [race.slaps[race.taker] for race in races]
    assert firsts == [min(race.slaps.values()) for race in races]
    assert 0.3 <= min(firsts) < 0.35 and 2.9 < max(firsts) <= 3
    assert {len(race.slaps) for race in races} == {1, 2, 3, 4}


def test_red_goes_to_the_last_or_to_the_one_who_never_slaps():
    rng, lengths = Random(1), []
    for _ in range(1000):
        race = cardboard.on_red(range(2, 9), None, CAREFUL, rng)
        order = sorted(range(2, 9), key=lambda seat: race.slaps.get(seat, 1000))
        assert race.taker == order[-1]
        lengths.append(max(race.slaps.values()) - min(race.slaps.values()))
    assert min(lengths) < 5 and 49 < max(lengths) <= 50
