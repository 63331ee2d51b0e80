"""The flight recorder: every input of a game, written as a trace with notes.

A note is a line of JSON after a #. Each time that a game is laid on the table, at its start or
after a power cut, a note says how the box stood. firmware/replay.py plays it all back.
"""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any, Literal, Self

import msgspec
from msgspec import Struct, structs

from firmware.buttons.edges import Button, Edge, EdgeSource, Press, Release, Signal
from firmware.buttons.trace import row_text
from firmware.clock import seconds
from firmware.page import Act, Configure, Name, Order
from firmware.settings.load import dotted
from firmware.stage import Stage
from firmware.state.saves import Saved, Setup, move_as_data

BATCH = 200
POWER_CUT_NS = seconds(10)  # how long one is made to last, since the clock starts again


class Inputs(Struct, frozen=True):
    """What the box must know of where its edges come from."""

    resolution_ns: int
    lag_ns: int
    closed: frozenset[Button] = frozenset()

    @classmethod
    def of(cls, source: EdgeSource) -> Self:
        return cls(source.resolution_ns, source.lag_ns, source.closed_buttons())


class Start(Struct, frozen=True, kw_only=True, tag="start", tag_field="dodobox"):
    version: Literal[1]
    at_ns: int
    setup: Setup
    moves: tuple[Mapping[str, Any], ...]
    done: int
    settings: Mapping[str, Any]
    inputs: Inputs
    faulty: tuple[Button, ...]


class Ordered(Struct, frozen=True, tag="order", tag_field="dodobox"):
    at_ns: int
    order: Act | Configure


class Reached(Struct, frozen=True, tag="clock", tag_field="dodobox"):
    """The box ran at least until now, so a timer that fired with no edge after it fires again."""

    at_ns: int


Note = Start | Ordered | Reached


class Recorder:
    def __init__(
        self, stage: Stage, inputs: Inputs, tape: Callable[[str, str], None] | None
    ) -> None:
        self._stage = stage
        self._inputs = inputs
        self._tape = tape
        self._down = set(inputs.closed)
        self._unmoved = set(inputs.closed)
        self._recent: deque[Edge] = deque(maxlen=BATCH)
        self._key: str | None = None
        self._shift_ns = 0
        self._lines: list[str] = []

    def follow(self, saved: Saved | None) -> None:
        """Starts recording a game, or stops."""
        now = self._stage.now
        self.flush(now)
        self._key = saved.key if saved and self._tape else None
        if not saved or not self._key:
            return
        resumed_at = saved.taped_until_ns + POWER_CUT_NS if saved.taped_until_ns else 0
        self._shift_ns = max(0, resumed_at - now)
        self._note(
            Start(
                version=1,
                at_ns=now + self._shift_ns,
                setup=saved.setup,
                moves=tuple(map(move_as_data, saved.moves)),
                done=saved.done,
                settings=dotted(self._stage.settings),
                inputs=structs.replace(self._inputs, closed=frozenset(self._down)),
                faulty=tuple(self._stage.faults),
            )
        )
        for edge in self._recent:  # those that were waiting their turn as the game began
            if edge.time_ns >= now:
                self._row(edge, now)
        self.flush(now)

    def signal(self, signal: Signal) -> None:
        if isinstance(signal, Press):
            self._down.add(signal.button)
        elif isinstance(signal, Release):
            self._down.discard(signal.button)

    def edge(self, edge: Edge, clock_ns: int) -> None:
        self._recent.append(edge)
        if edge.button in self._unmoved:  # down at power-on, so its release will be no signal
            self._unmoved.remove(edge.button)
            self._down.discard(edge.button)
        if self._key:
            self._row(edge, clock_ns)
            if len(self._lines) >= BATCH:
                self.flush(clock_ns)

    def order(self, order: Order, clock_ns: int) -> None:
        if self._key and not isinstance(order, Name):  # names decide nothing, and stay at home
            self._note(Ordered(clock_ns + self._shift_ns, order))

    def flush(self, clock_ns: int) -> None:
        if self._key and self._tape:
            self._note(Reached(clock_ns + self._shift_ns))
            self._tape(self._key, "".join(self._lines))
        self._lines.clear()

    def _row(self, edge: Edge, clock_ns: int) -> None:
        shifted = structs.replace(edge, time_ns=edge.time_ns + self._shift_ns)
        self._lines.append(f"{row_text(shifted, clock_ns + self._shift_ns)}\n")

    def _note(self, note: Note) -> None:
        self._lines.append(f"#{msgspec.json.encode(note).decode()}\n")
