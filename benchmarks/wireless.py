"""Races between wired and wireless buttons, over a simulated radio in virtual time."""

import logging
import math
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random
from statistics import mean, median

import click

from benchmarks.races import print_table
from benchmarks.radio import outages
from benchmarks.radio.air import CROWDED, HEALTHY, Path
from benchmarks.radio.referees import Bare, Dinner, Quiz, Referee, Touches, Verdict
from firmware.base.clock import MICROSECOND, MILLISECOND, ms, seconds
from firmware.inputs.wireless.protocol import TICKS
from firmware.model.edges import Press, moment_of
from game.seats import Seat

GAPS_NS = (100 * MICROSECOND, ms(200))
CLEAR_NS = ms(20)
RACES_PER_TABLE = 50


@dataclass(frozen=True)
class Trial:
    name: str
    share: float  # of --races
    path: Path
    referee: Callable[[int, Collection[Seat], Random], Referee] = Bare
    drift_ppm: int = 100
    pause_seconds: float = 0  # at most, before a race. A quiet link's bounds grow stale


TRIALS = (
    Trial("Crowded", 1, CROWDED),
    Trial("Crowded, quiz", 0.01, CROWDED, Quiz),
    Trial("Crowded, dinner", 0.01, CROWDED, Dinner),
    Trial("Healthy", 0.02, HEALTHY, pause_seconds=10),
    Trial("Healthy, 2,000 ppm", 0.01, HEALTHY, drift_ppm=2000, pause_seconds=10),
)


@dataclass
class Tally:
    races: int = 0
    wrong: int = 0  # a doubt that leaves out the right seat is wrong too, and so is no verdict
    doubted: list[bool] = field(default_factory=list)  # for each verdict
    clear_doubted: list[bool] = field(default_factory=list)
    outside: int = 0  # presses whose interval misses the truth
    widths_ns: list[int] = field(default_factory=list)
    waits_ns: list[int] = field(default_factory=list)  # from the first touch until it is named

    def add_verdict(self, touches: Touches, verdict: Verdict) -> None:
        taker, rival, *_ = touches if verdict.is_for_first else reversed(touches)
        self.wrong += taker not in verdict.seats
        self.doubted.append(len(verdict.seats) > 1)
        if abs(touches[taker] - touches[rival]) >= CLEAR_NS:
            self.clear_doubted.append(len(verdict.seats) > 1)
        if verdict.is_for_first:
            self.waits_ns.append(verdict.at_ns - touches[taker])

    def add_press(self, press: Press, true_ns: int) -> None:
        self.outside += not moment_of(press) <= true_ns <= press.time_ns
        self.widths_ns.append(press.early_ns)


def set_table(trial: Trial, rng: Random) -> Referee:
    """Two to five players, one or two of them wireless, with clocks that are about to wrap."""
    players = rng.randint(2, 5)
    wireless = rng.sample(range(1, players + 1), rng.randint(1, 2))
    referee = trial.referee(players, wireless, rng)
    for seat in wireless:
        button = referee.room.seat_button(seat, rng.choice((-1, 1)) * trial.drift_ppm)
        button.up = button.down = trial.path
        button.switch_on(ticks=TICKS - rng.randrange(seconds(40) // MICROSECOND))
    referee.wait(seconds(5))
    return referee


def make_touches(players: Collection[Seat], start_ns: int, rng: Random) -> Touches:
    order = rng.sample(list(players), len(players))
    gaps = (round(math.exp(rng.uniform(*map(math.log, GAPS_NS)))) for _ in order[1:])
    return dict(zip(order, accumulate(gaps, initial=start_ns), strict=True))


def run(trial: Trial, races: int, seed: int) -> Tally:
    rng, tally = Random(seed), Tally()
    while tally.races < races:
        referee = set_table(trial, rng)
        for _ in range(min(RACES_PER_TABLE, races - tally.races)):
            referee.wait(seconds(rng.uniform(0, trial.pause_seconds)))
            referee.prepare()
            touches = make_touches(referee.players, referee.room.now + 1, rng)
            tally.races += 1
            for verdict in referee.judge(touches):
                tally.add_verdict(touches, verdict)
            for press in referee.presses:
                if press.button in referee.room.buttons:
                    tally.add_press(press, touches[press.button])
    return tally


def row(trial: Trial, tally: Tally) -> list[object]:
    widths, waits = tally.widths_ns, tally.waits_ns
    wait = f"{median(waits) / MILLISECOND:.0f} / {max(waits) / MILLISECOND:.0f} ms"
    return [
        trial.name,
        tally.races,
        tally.wrong,
        f"{100 * mean(tally.doubted):.0f} %",
        f"{sum(tally.clear_doubted):,} of {len(tally.clear_doubted):,}",
        f"{tally.outside:,} of {len(widths):,}" if widths else "",
        f"{median(widths) / MILLISECOND:.1f} ms" if widths else "",
        "" if trial.referee is Dinner else wait,  # which waits for its master
    ]


@click.command(help=__doc__)
@click.option("--races", type=click.IntRange(0), default=100_000, show_default=True)
@click.option("--outages", "each", default=200, show_default=True, help="For each kind of press.")
@click.option("--seed", default=1, show_default=True)
def main(races: int, each: int, seed: int) -> None:
    logging.disable(logging.WARNING)  # each new box says that its buttons are not yet there
    heading = ["Link", "Races", "Silently wrong", "Doubts", "Doubts at 20 ms or more"]
    heading += ["Outside the interval", "Median width", "Touch to winner, median / longest"]
    if races:
        print_table(heading, (row(t, run(t, max(round(t.share * races), 2), seed)) for t in TRIALS))
        print()
    tallies = ((name, outages.run(name, each, seed)) for name in outages.PRESSES)
    rows = ([name, each, *(tally[end] for end in outages.Ending)] for name, tally in tallies)
    print_table(["Press", "Outages", *(end.value for end in outages.Ending)], rows)
    print(f"\nSeed {seed}, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
