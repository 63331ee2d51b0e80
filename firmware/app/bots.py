"""A box with bots around it, as one core for a loop to run."""

from collections.abc import Callable, Hashable
from random import Random

from firmware.base.clock import ms, seconds, soonest
from firmware.core.box import Box
from firmware.core.screens.playing import Playing
from firmware.inputs.mock import MockButtons
from firmware.model.edges import LID, Edge, Sensed
from firmware.modes.framework.bots import WAITING, BotHands, Script
from firmware.modes.framework.mode import AnyMode

BREATH_NS = ms(300)
PATIENCE_NS = seconds(10)  # with the box's speech, when a human has the page to read


class Wait:
    """After an undo or a restart, what happens next is for a human to choose."""

    def __init__(self, restarted: Playing | None) -> None:
        self.is_on = bool(restarted and not restarted.paused)
        self._position = _position(restarted.mode) if restarted else None
        self._undone = restarted.mode.match.undone if restarted else ()

    def follow(self, mode: AnyMode, *, by_timer: bool) -> None:
        """A wait begins with each undo, and ends when a human plays on or redoes it all."""
        position, undone = _position(mode), mode.match.undone
        if undone and undone != self._undone:
            self.is_on = True
        elif position != self._position and not by_timer:
            self.is_on = False
        self._position, self._undone = position, undone


def _position(mode: AnyMode) -> tuple[object, ...]:
    return mode, mode.state, mode.step


class Bots:
    def __init__(
        self,
        box: Box,
        pins: MockButtons,
        seed: int | None = None,
        talking: Callable[[], bool] = lambda: False,
    ) -> None:
        self._box = box
        self._pins = pins
        self._talking = talking
        self._hands = BotHands(box.stage, box.order, Random(seed))
        self._wait = Wait(box.evening.playing)
        self._script: Script | None = None
        self._step: Hashable = None
        self._resume_at: int | None = box.stage.now
        self._listen_until = 0

    def feed(self, sensed: Sensed) -> None:
        is_press = isinstance(sensed, Edge) and sensed.closed
        if is_press and sensed.button not in (LID, *self._hands.seats):
            self._wait.is_on = False
        self._box.feed(sensed)

    @property
    def wake_at(self) -> int | None:
        return soonest(self._box.wake_at, self._hands.next_edge_at, self._resume_at)

    def advance(self, now: int) -> None:
        self._hands.now = now
        for edge in self._hands.due_edges():
            self._pins.set(edge.button, edge.closed, edge.time_ns)
            for delivered in self._pins.read():
                self.feed(delivered)
        timer_at = self._box.evening.screen.timers.next_at
        self._box.advance(now)

        playing, stage = self._box.evening.playing, self._box.stage
        acting = dict(stage.acting)
        if playing:
            self._wait.follow(playing.mode, by_timer=timer_at is not None and timer_at < now)
        else:
            stage.acting.clear()
        if playing and playing.is_showing and stage.bots and not playing.mode.over:
            self._take_part(playing, now)
        else:
            self._stop()
        if acting != stage.acting:
            self._box.refresh()

    def _take_part(self, playing: Playing, now: int) -> None:
        mode, hands = playing.mode, self._hands
        hands.seats = {mode.chairs[bot] for bot in self._box.stage.bots & set(mode.chairs)}
        humans = set(mode.chairs.values()) - hands.seats
        hands.alone = not humans
        if hands.are_cued or humans <= mode.away:
            self._wait.is_on = False
        if self._wait.is_on and hands.seats:
            self._stop()
            hands.show(min(hands.seats), WAITING)
        else:
            self._play(playing, now)

    def _stop(self) -> None:
        self._script = self._step = self._resume_at = None
        self._hands.let_go()
        self._hands.stop_showing()

    def _play(self, playing: Playing, now: int) -> None:
        mode, hands = playing.mode, self._hands
        if self._step != (step := (mode, mode.step)):
            self._script, self._step, self._resume_at = None, step, now + BREATH_NS
            self._listen_until = now + PATIENCE_NS
            hands.stop_showing()
        if self._resume_at is not None and now < self._resume_at:
            return
        if self._script is None:
            hands.stop_showing()
            if hands.seats and not self._are_listening(now) and hands.next_edge_at is None:
                self._script = playing.components.bots(mode, hands)
        wait = next(self._script, None) if self._script else None
        if wait is None:
            self._script = None
        self._resume_at = now + (BREATH_NS if wait is None else seconds(wait))

    def _are_listening(self, now: int) -> bool:
        patient = self._hands.alone or now < self._listen_until
        return self._talking() and patient and not self._hands.are_cued
