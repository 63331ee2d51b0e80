"""A box with made-up players around it, as one core for either loop to run."""

from abc import ABC, abstractmethod

from firmware.base.clock import seconds, soonest
from firmware.core.box import Box
from firmware.inputs.loop import VirtualLoop
from firmware.inputs.mock import MockButtons
from firmware.model.edges import Sensed
from firmware.modes.framework.hands import Hands, Script

LONGEST_GAME_NS = seconds(12 * 3600)
STRIDE_NS = seconds(10)


class Driver(ABC):
    """In each turn the hands press, the box moves on, and the scripts that are due go on."""

    def __init__(self, box: Box, pins: MockButtons, hands: Hands) -> None:
        self._box = box
        self._pins = pins
        self._hands = hands
        self._scripts: dict[Script[None], int] = {}  # and when each goes on
        self._first_turn_at: int | None = box.stage.now

    @property
    @abstractmethod
    def done(self) -> bool: ...

    @abstractmethod
    def _direct(self, now: int, *, by_timer: bool) -> None:
        """Starts, wakes and drops scripts, once the box has moved on."""

    def hurry(self) -> None:
        """Plays in virtual time, until the players are done or have clearly met a dead end."""
        loop = VirtualLoop(self, now=self._box.stage.now)
        give_up_at = loop.now + LONGEST_GAME_NS
        while not self.done and loop.now < give_up_at:
            loop.run_until(loop.now + STRIDE_NS)

    def feed(self, sensed: Sensed) -> None:
        self._box.feed(sensed)

    @property
    def wake_at(self) -> int | None:
        due = self._first_turn_at, self._hands.next_at, *self._scripts.values()
        return soonest(self._box.wake_at, *due)

    def advance(self, now: int) -> None:
        self._first_turn_at = None
        self._hands.now = now
        for edge in self._hands.due_edges():
            self._pins.set(edge.button, edge.closed, edge.time_ns)
            for delivered in self._pins.read():
                self.feed(delivered)
        timer_at = self._box.evening.screen.timers.next_at
        self._box.advance(now)

        acting = dict(self._box.stage.acting)
        self._direct(now, by_timer=timer_at is not None and timer_at < now)
        for script in [script for script, due_at in self._scripts.items() if due_at <= now]:
            try:
                self._scripts[script] = now + seconds(next(script))
            except StopIteration:
                del self._scripts[script]
        if acting != self._box.stage.acting:
            self._box.refresh()
