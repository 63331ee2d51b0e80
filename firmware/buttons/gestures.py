"""From presses and releases to taps, counts and holds."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from firmware.buttons.edges import Button, Press, Release
from firmware.clock import seconds
from firmware.settings.schema import GestureSettings
from firmware.timers import Timers


class Controls(Struct, frozen=True, kw_only=True):
    """What a button means at the moment when a gesture begins."""

    press: Callable[[Press], object] | None = None  # at once, whatever follows
    tap: Callable[[], object] | None = None  # on release
    count: Callable[[int], object] | None = None  # when the taps have stopped
    hold: Callable[[], object] | None = None
    long_hold: tuple[float, Callable[[], object]] | None = None  # after so many seconds


NOTHING = Controls()


@dataclass
class _Gesture:
    controls: Controls
    step: Hashable
    taps: int = 0
    held: bool = False


class Gestures:
    """A gesture keeps the meaning that it began with, and is dropped if its step ends first."""

    def __init__(
        self,
        settings: GestureSettings,
        timers: Timers,
        controls: Callable[[Button], Controls],
        step: Callable[[Button], Hashable],
    ) -> None:
        self._settings = settings
        self._timers = timers
        self._controls = controls
        self._step = step
        self._begun: dict[Button, _Gesture] = {}

    def pressed(self, press: Press) -> None:
        button = press.button
        self._timers.cancel((button, "count"))
        gesture = self._begun.get(button)
        if not gesture or gesture.step != self._step(button):
            gesture = self._begun[button] = _Gesture(self._controls(button), self._step(button))
        self._wait(press, "hold", self._settings.hold_seconds, partial(self._held, button))
        if gesture.controls.long_hold:
            length, action = gesture.controls.long_hold
            self._wait(press, "long hold", length, partial(self._do, button, action))
        if gesture.controls.press:
            gesture.controls.press(press)

    def released(self, release: Release) -> None:
        button = release.button
        if not (gesture := self._begun.get(button)):
            return
        if not gesture.held:
            gesture.taps += 1
            self._do(button, gesture.controls.tap)
        self.forget(button)
        if gesture.controls.count and not gesture.held:
            self._begun[button] = gesture
            quiet = self._settings.count_seconds
            self._wait(release, "count", quiet, partial(self._counted, button))

    def forget(self, button: Button) -> None:
        self._timers.cancel((button, "hold"), (button, "long hold"), (button, "count"))
        self._begun.pop(button, None)

    def _held(self, button: Button) -> None:
        self._begun[button].held = True
        self._do(button, self._begun[button].controls.hold)

    def _counted(self, button: Button) -> None:
        gesture = self._begun[button]
        assert gesture.controls.count
        self._do(button, partial(gesture.controls.count, gesture.taps))
        self.forget(button)

    def _do(self, button: Button, action: Callable[[], object] | None) -> None:
        if action and self._begun[button].step == self._step(button):
            action()

    def _wait(
        self, since: Press | Release, name: str, length: float, then: Callable[[], None]
    ) -> None:
        self._timers.start((since.button, name), seconds(length), then, since.time_ns)
