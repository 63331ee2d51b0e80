"""Outages aimed at each kind of press. Seat 2 is the wireless one."""

from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import partial
from random import Random

from benchmarks.radio.party import Party
from firmware.base.clock import ms, seconds
from firmware.model.edges import LID
from game import dinner
from game.seats import Seat

SEAT = 2
# On both sides of a verdict's patience, a hold, a loss at either end, and a role's passing on.
LENGTHS = (0, 0.2, 0.4, 1, 2, 2.6, 2.9, 3.2, 3.6, 4, 6, 12, 28, 36)
DELAYS_MS = ((2, 2), (2, 2), (2, 280), (280, 2), (40, 120))  # towards the box, and the button
GIVE_UP_SECONDS = (3, 3.7)  # a button that release 1.1 set up, and today's
NEWS = ("box.lost", "box.found", "box.came_too_late")


class Ending(Enum):
    RIGHT = "Counted"
    ASKED = "Asked"
    TOLD = "Told that it was out"
    LOST = "Silently lost"
    WRONG = "Silently wrong"


Aim = Callable[[], None]
"""Cuts the link, and waits until it is time to press: before, in or just after the outage."""


def _named(party: Party, kind: str, seat: Seat) -> Ending:
    """By the first thing that the box said of the race, which a doubt must leave open."""
    for show in party.shows:
        for event in show.events:
            if event["event"] == kind:
                return Ending.RIGHT if event["seat"] == seat else Ending.WRONG
            if event["event"] == "doubt":
                return Ending.ASKED if seat in party.events("doubt")[0]["seats"] else Ending.WRONG
    return Ending.LOST


def join(party: Party, aim: Aim) -> Ending:
    aim()
    party.slap(SEAT)
    party.wait(5)
    return Ending.RIGHT if SEAT in party.box.stage.guests.joined else Ending.LOST


def slap(party: Party, aim: Aim, *, red: bool) -> Ending:
    party.start("dinner", [1, 2, 3, 4])
    aim()
    party.slap(SEAT, 3, 4)
    party.wait(party.rng.uniform(1, 2))
    if party.rng.random() < 0.5:
        party.slap(SEAT)
    party.tap(1, times=3 if red else 1)
    party.wait(30)
    return _named(party, "verdict", 4 if red else SEAT)


def call(party: Party, aim: Aim) -> Ending:
    party.start("dinner", [2, 3, 4, 5])
    party.slap(3, 4)
    aim()
    party.tap(SEAT, times=2)
    party.wait(6)
    calls = [each for each in party.mode.match.moves if isinstance(each, dinner.Call | dinner.Ask)]
    return Ending.WRONG if calls and calls[0].slot != 2 else _named(party, "verdict", 3)


def hold_to_be_master(party: Party, aim: Aim) -> Ending:
    party.start("dinner", [1, 2, 3, 4])
    party.tap(1, times=4)
    party.listen()
    aim()
    party.hold(SEAT)
    party.wait(6)
    return Ending.RIGHT if party.mode.state.master == SEAT else Ending.LOST


def buzz(party: Party, aim: Aim, *, rivals: tuple[Seat, ...]) -> Ending:
    party.start("quiz", [1, 2, 3])
    aim()
    party.slap(LID, length=0.04)
    party.wait(party.rng.choice((0.01, 0.1, 0.5, 2)))
    party.slap(SEAT, *rivals, apart=0.4)
    is_out = SEAT in party.box.stage.faults and party.has_heard("box.lost")
    party.wait(6)
    if party.events("false_start"):
        return Ending.WRONG
    ending = _named(party, "buzz", SEAT)
    return Ending.TOLD if is_out and ending is Ending.WRONG else ending


def pick(party: Party, aim: Aim) -> Ending:
    party.start("quiz", [1, 2, 3], asked_by="box")
    while not party.events("choice"):
        party.wait(0.1)
    aim()
    while party.mode.choice is None:
        party.wait(0.1)
    slapped_ns = party.room.now
    party.slap(SEAT)
    party.wait(100)  # a question that is asked again, at the pace for new players
    offer = [each for each in party.events("choice") if each["at_ns"] <= slapped_ns][-1]
    number, meant = offer["number"], offer["choice"]
    tally = next(each for each in party.events("tally") if each["number"] == number)
    if tally["picks"].get(SEAT) == meant:
        return Ending.RIGHT
    if SEAT in tally["unheard"] or party.events("doubt"):
        return Ending.ASKED
    return Ending.WRONG if SEAT in tally["picks"] else Ending.LOST


def mistakes(party: Party, aim: Aim) -> Ending:
    party.start("dragon", [1, 2, 3])
    for _ in range(2):  # to start the search, and to end it
        party.hold(1)
        party.listen()
    party.wait(3)
    aim()
    party.slap(SEAT, SEAT, apart=0.5)
    party.wait(party.rng.uniform(0, 5))
    party.hold(1)
    is_out = SEAT in party.box.stage.faults and party.has_heard("box.lost")
    party.wait(6)
    if party.mode.state.phase == "check":
        return Ending.ASKED if party.events("doubt") else Ending.WRONG
    if party.mode.state.bubble == 2:
        return Ending.RIGHT
    return Ending.TOLD if is_out else Ending.WRONG


def lookouts_hold(party: Party, aim: Aim) -> Ending:
    party.start("dragon", [2, 3, 4])
    aim()
    party.hold(SEAT)
    party.wait(6)
    return Ending.RIGHT if party.events("search") else Ending.LOST


def drill(party: Party, aim: Aim) -> Ending:
    party.start("reflex", [SEAT])
    party.slap(SEAT)
    while party.mode.phase.name != "GO":
        party.wait(0.01)
    signal_ns = party.mode.timers.get(party.mode.phase).start_ns
    aim()
    true_ns = party.room.now - signal_ns
    if true_ns < seconds(3):
        party.slap(SEAT)
    party.wait(4)
    reactions, doubts = party.events("reaction"), party.events("doubt")
    if not reactions:
        return Ending.ASKED if doubts else Ending.LOST
    time_ns = reactions[0]["time_ns"]
    if time_ns is None:
        is_right = true_ns >= seconds(3) and not reactions[0]["too_early"]
    else:
        is_right = abs(time_ns - true_ns) <= ms(50)
    return Ending.RIGHT if is_right else Ending.WRONG


PRESSES: dict[str, Callable[[Party, Aim], Ending]] = {
    "Join": join,
    "Slap, blue": partial(slap, red=False),
    "Slap, red": partial(slap, red=True),
    "Master's call": call,
    "Hold to be master": hold_to_be_master,
    "Lone buzz": partial(buzz, rivals=()),
    "Buzz in a race": partial(buzz, rivals=(3,)),
    "Pick": pick,
    "Dragon's mistakes": mistakes,
    "Lookout's hold": lookouts_hold,
    "Drill": drill,
}


def play(name: str, length: float, rng: Random) -> Ending:
    party = Party(SEAT, rng, *rng.choice(DELAYS_MS))
    party.button.give_up_ns = seconds(rng.choice(GIVE_UP_SECONDS))

    def aim() -> None:
        lead = rng.choice((rng.uniform(-0.5, 0.5), rng.uniform(0, length), length - 0.1))
        party.cut(length, after=max(-lead, 0))
        party.wait(max(lead, 0.15))

    ending = PRESSES[name](party, aim)
    if ending is Ending.LOST:
        party.wait(length + 20)
        return Ending.TOLD if party.has_heard(*NEWS) else ending
    return ending


def run(name: str, outages: int, seed: int) -> Counter[Ending]:
    lengths = (LENGTHS[number % len(LENGTHS)] for number in range(outages))
    return Counter(play(name, length, Random(f"{seed} {n}")) for n, length in enumerate(lengths))
