"""Measures the board's own ranking: two spare pins press two buttons, a known time apart."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from firmware.base.clock import MICROSECOND, MILLISECOND, SECOND, ms
from firmware.base.errors import UserError
from firmware.base.gpio_chips import find_chip
from firmware.builder.wiring.header import pin_of
from firmware.inputs.wiring import pressed_level
from firmware.model.edges import Button, EdgeSource, Loss, Press
from firmware.model.settings import ButtonSettings
from firmware.presses.bounce import bouncy
from firmware.presses.contact import SPIKE_NS
from firmware.presses.debounce import Debouncer
from game.race import Answer, Race

GAPS_US = (0, 50, 100, 200, 500, 1000, 5000)
RACES = 50  # at each gap
TRIES = 200


class JumperOutputs(Protocol):
    """Something that presses through jumper wires, and the clock that it does so by."""

    def set(self, gpio: int, closed: bool) -> None: ...

    def now(self) -> int: ...

    def wait_until(self, moment: int) -> int:
        """Returns the time, which can be later than was asked."""


class Jumpers:
    """The outputs only ever pull the way that a button does, so a real press shorts nothing."""

    def __init__(self, settings: ButtonSettings, gpios: tuple[int, int]) -> None:
        import gpiod
        from gpiod.line import Bias, Direction, Drive, Value

        to_ground = settings.wired_to == "ground"
        line = gpiod.LineSettings(
            direction=Direction.OUTPUT,
            drive=Drive.OPEN_DRAIN if to_ground else Drive.OPEN_SOURCE,
            bias=Bias.PULL_UP if to_ground else Bias.PULL_DOWN,
            active_low=not pressed_level(settings),
            output_value=Value.INACTIVE,
        )
        self._values = (Value.INACTIVE, Value.ACTIVE)
        try:
            self._lines = gpiod.request_lines(
                find_chip(settings.chip), {gpios: line}, "dodobox-jumper"
            )
        except (OSError, ValueError) as error:
            raise UserError(f"cannot drive GPIO {gpios[0]} and {gpios[1]} ({error})") from None

    def set(self, gpio: int, closed: bool) -> None:
        self._lines.set_value(gpio, self._values[closed])

    def now(self) -> int:
        return time.monotonic_ns()

    def wait_until(self, moment: int) -> int:
        while (now := self.now()) < moment:
            if moment - now > 2 * MILLISECOND:  # sleep is too coarse for the last of it
                time.sleep((moment - now - MILLISECOND) / SECOND)
        return now

    def close(self) -> None:
        self._lines.release()


class Tally(Struct, frozen=True, kw_only=True):
    """The races at one gap. An error is the gap between two stamps, less the gap as driven."""

    asked_us: int
    driven_us: float  # the median: a slow board cannot drive the shortest gaps
    right: int = 0
    tied: int = 0
    wrong: int = 0
    missed: int = 0
    median_error_us: float | None
    worst_error_us: float | None


class JumperRaces:
    def __init__(
        self,
        settings: ButtonSettings,
        source: EdgeSource,
        outputs: JumperOutputs,
        gpios: tuple[int, int],
    ) -> None:
        self._source, self._outputs, self._gpios = source, outputs, gpios
        self._rng = random.Random(0)
        self._confirm_ns = ms(settings.confirm_ms)
        self._settle_ns = ms(settings.release_ms + settings.confirm_ms) + source.lag_ns
        closed, now = source.closed_buttons(), outputs.now()
        rapid = replace(settings, retap_ms=0)  # races follow faster than a finger could
        self._debouncer = Debouncer(rapid, source.resolution_ns, source.lag_ns, closed, now)
        self._buttons = {gpio: self._button_behind(gpio) for gpio in gpios}
        if len(set(self._buttons.values())) < 2:
            raise UserError("both jumpers reach the same button; join each to its own seat's pin")

    def tallies(self) -> Iterator[Tally]:
        for gap_us in GAPS_US:
            outcomes: Counter[str] = Counter()
            gaps, errors = [], []
            for index in range(RACES):  # each pin leads in turn, since the lower is served first
                outcome, gap, error = self._race(self._gpios[:: (-1) ** index], gap_us)
                outcomes[outcome] += 1
                gaps.append(gap / MICROSECOND)
                errors += [] if error is None else [abs(error) / MICROSECOND]
            yield Tally(
                asked_us=gap_us,
                driven_us=round(median(gaps), 1),
                median_error_us=round(median(errors), 1) if errors else None,
                worst_error_us=round(max(errors), 1) if errors else None,
                **outcomes,
            )

    def _button_behind(self, gpio: int) -> Button:
        self._outputs.set(gpio, True)
        order = self._let_go().order
        if len(order) != 1:
            raise UserError(
                f"GPIO {gpio} pressed {len(order)} buttons; join pin {pin_of(gpio)} "
                "to one seat's pin, and touch no button"
            )
        return order[0]

    def _press(self, gpios: tuple[int, ...], gap_us: int) -> dict[int, int]:
        """Presses both, with bounce, and returns when each began."""
        for _ in range(TRIES):
            edges = bouncy(gpios[0], True, 0, self._rng)
            edges += bouncy(gpios[1], True, gap_us * MICROSECOND, self._rng)
            edges.sort(key=lambda edge: edge.time_ns)
            moments: dict[int, list[int]] = {gpio: [] for gpio in gpios}
            longest_pause, start = 0, self._outputs.now() + MILLISECOND
            for edge in edges:
                own = moments[edge.button]
                own.append(self._outputs.wait_until(start + edge.time_ns))
                self._outputs.set(edge.button, edge.closed)
                longest_pause = max(longest_pause, self._outputs.now() - own[-2:][0])
            spiked = any(own[1] - own[0] < SPIKE_NS for own in moments.values() if len(own) > 1)
            if longest_pause < self._confirm_ns and not spiked:
                return {gpio: own[0] for gpio, own in moments.items()}
            # Held up in mid-bounce, we drove a spike and then a later press: not this race.
            self._let_go()
        raise UserError("the Pi is too busy to drive a clean race; stop other programs")

    def _race(self, gpios: tuple[int, ...], gap_us: int) -> tuple[str, int, int | None]:
        driven = self._press(gpios, gap_us)
        gap = driven[gpios[1]] - driven[gpios[0]]
        first, second = buttons = [self._buttons[gpio] for gpio in gpios]
        race = self._let_go().among(buttons)
        stamps = {answer.seat: answer.time_ns for answer in race.answers}
        if len(stamps) < 2:
            return "missed", gap, None
        named = race.first(buttons)
        outcome = "tied" if len(named) > 1 else "right" if first in named else "wrong"
        return outcome, gap, stamps[second] - stamps[first] - gap

    def _let_go(self) -> Race:
        """Holds for long enough to count, releases, and ranks what was seen."""
        self._outputs.wait_until(self._outputs.now() + self._settle_ns)
        for gpio in self._gpios:
            self._outputs.set(gpio, False)
        now = self._outputs.wait_until(self._outputs.now() + self._settle_ns)
        for edge in self._source.read():
            self._debouncer.feed(edge)
        signals = self._debouncer.advance(now)
        presses = (each for each in signals if isinstance(each, Press))
        losses = (each.time_ns for each in signals if isinstance(each, Loss))
        answers = tuple(Answer(each.button, each.time_ns, each.doubt_ns) for each in presses)
        return Race(answers, min(losses, default=None))
