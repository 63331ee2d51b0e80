"""Races in virtual time, on switches and with delays that go past what the box can bear.

MEASURED are CSV files of real switches, such as adamfk's for Bouncy Button. No race is left out.
"""

import random
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import switches
from benchmarks.races import Listener, Truth, print_table
from benchmarks.switches import Offsets, Switch, bouncing_for, log_uniform, rattling_for
from firmware.base.clock import MICROSECOND, SECOND, ms
from firmware.inputs.kernel import KernelButtons
from firmware.inputs.loop import VirtualLoop
from firmware.model.edges import KERNEL_TIE_NS, Edge, Press, moment_of
from firmware.model.settings import ButtonSettings
from firmware.modes.framework.races import answer
from firmware.presses.debounce import Debouncer
from game.race import Race
from game.seats import SEATS

BOUNCES_MS = (4, 8, 20, 30, 45, 60, 100, 200, 400)
RATTLES_MS = (100,)
LATENESSES_MS = (4, 10)

Delivery = tuple[int, Edge]
"""An edge as the kernel reports it, and when it arrives."""


class Conditions(NamedTuple):
    switch: Switch
    latest_ms: float = 0  # one edge in five arrives up to this late
    noisy: bool = False  # one line in ten has a spike, and one bouncing edge in five lies
    gaps_ms: tuple[float, float] = (1, 80)


class Score(NamedTuple):
    wrong: int
    doubts: float  # their share of the races
    overtaken: int = 0  # of the wrong, those that are ranked rightly after a quiz has called


def make_race(conditions: Conditions, rng: random.Random) -> tuple[Truth, list[list[Edge]]]:
    """The truth, and what each line really does."""
    truth: Truth = {}
    at_ns = ms(100)
    for seat in rng.sample(SEATS, rng.randint(2, 5)):
        truth[seat] = at_ns
        at_ns += ms(log_uniform(*conditions.gaps_ms, rng))
    lines = []
    for seat, at_ns in truth.items():
        edges = conditions.switch.tap(seat, at_ns, ms(rng.uniform(60, 250)), rng)
        if conditions.noisy and rng.random() < 0.1:
            spike = [0, rng.randint(5, 1000) * MICROSECOND]
            edges[:0] = switches.edges_of(spike, seat, True, at_ns - ms(rng.uniform(1.1, 90)))
        lines.append(edges)
    return truth, lines


def deliver(lines: list[list[Edge]], conditions: Conditions, rng: random.Random) -> list[Delivery]:
    """Each line's edges come in turn. Only one with another on its heels may lie."""
    deliveries = []
    for edges in lines:
        arrival = 0
        for edge, following in pairwise([*edges, None]):
            assert edge
            rushed = following and following.time_ns - edge.time_ns < ms(4)
            lies = bool(conditions.noisy and rushed and rng.random() < 0.2)
            delay = rng.randint(0, ms(conditions.latest_ms)) if rng.random() < 0.2 else 0
            arrival = max(arrival, edge.time_ns + delay)
            deliveries.append((arrival, Edge(edge.time_ns, edge.button, edge.closed != lies)))
    return sorted(deliveries, key=lambda delivery: delivery[0])


def presses_of(deliveries: list[Delivery]) -> list[Press]:
    """As a box that has just been switched on hands them out."""
    listener = Listener(Debouncer(ButtonSettings(), KERNEL_TIE_NS, KernelButtons.lag_ns))
    loop = VirtualLoop(listener)
    for arrival, edge in deliveries:
        loop.run_until(arrival - 1)
        loop.feed([edge])
    loop.run_until(loop.now + SECOND)
    return [signal for signal in listener.signals if isinstance(signal, Press)]


def buzzes(presses: list[Press]) -> list[Press]:
    """Those that a quiz waits for. It has made its call before one that comes out of turn."""
    heard = presses[:1]
    for press in presses[1:]:
        until = heard[0].time_ns + heard[0].tie_window_ns
        if not moment_of(heard[-1]) <= moment_of(press) <= until:
            break
        heard.append(press)
    return heard


def run(conditions: Conditions, races: int, seed: int) -> Score:
    """Wrong: the true first or last is no candidate, or a quiz would have called another."""
    rng, wrong, doubts, overtaken = random.Random(seed), 0, 0, 0
    for _ in range(races):
        truth, lines = make_race(conditions, rng)
        presses = presses_of(deliver(lines, conditions, rng))
        answers, seats = tuple(map(answer, presses)), tuple(truth)
        first, last = Race(answers).first(seats), Race(answers).last(seats)
        misranked = seats[0] not in first or seats[-1] not in last
        miscalled = seats[0] not in Race(tuple(map(answer, buzzes(presses)))).first(seats)
        wrong += misranked or miscalled
        overtaken += miscalled and not misranked
        doubts += len(first) > 1 or len(last) > 1
    return Score(wrong, doubts / races, overtaken)


def counted_twice(presses: list[Offsets]) -> int:
    captures = (switches.edges_of(offsets, 1, True, ms(1)) for offsets in presses)
    return sum(len(presses_of([(edge.time_ns, edge) for edge in edges])) > 1 for edges in captures)


def cell(score: Score) -> str:
    in_a_quiz = f" ({score.overtaken:,})" if score.overtaken else ""
    return f"{score.wrong:,}{in_a_quiz} / {score.doubts:.1%}"


@click.command(help=__doc__)
@click.argument("measured", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--races", type=click.IntRange(1), default=2000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(measured: tuple[Path, ...], races: int, seed: int) -> None:
    kinds = {"Like the steady one": switches.STEADY, "Like the worn one": switches.WORN}
    for path in measured:
        try:
            captures = switches.read_captures(path)
            presses = captures["press"]
            kinds[f"Measured: {path.stem}"] = switches.measured(presses, captures["release"])
        except (KeyError, TypeError, ValueError):
            wanted = "presses and releases under the columns capture, kind and time_ns"
            raise click.ClickException(f"{path} does not hold {wanted}") from None
        print(f"{path.stem}: {counted_twice(presses)} of {len(presses)} presses count twice")
    kinds |= {f"Bounces for {length} ms": bouncing_for(length) for length in BOUNCES_MS}
    kinds |= {f"Rattles for {length} ms": rattling_for(length) for length in RATTLES_MS}

    def row(name: str) -> list[str]:
        clean = Conditions(kinds[name])
        late = (clean._replace(latest_ms=latest) for latest in LATENESSES_MS)
        scores = [run(each, races, seed) for each in (clean, *late, clean._replace(noisy=True))]
        return [name, *map(cell, scores)]

    print(f"Silently wrong of {races:,} races (in a quiz only) / doubts, seed {seed}")
    columns = (f"{late} ms late" for late in LATENESSES_MS)
    print_table(["Switch", "On time", *columns, "Noise"], map(row, kinds))


if __name__ == "__main__":
    main()
