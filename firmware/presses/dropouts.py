"""A worn switch may open under a finger that is still down, so its release is believed late."""

from firmware.base.timers import Timers
from firmware.model.edges import Button, Press, Rebound, Release
from firmware.presses.gestures import Gestures


class Dropouts:
    """Passes presses and releases on to the gestures. Only a worn switch's release is delayed."""

    def __init__(self, gestures: Gestures, timers: Timers, patience_ns: int) -> None:
        self._gestures = gestures
        self._timers = timers
        self._patience_ns = patience_ns
        self._unsure: dict[Button, Release] = {}
        self._still_down: set[Button] = set()

    def pressed(self, press: Press) -> None:
        self._believe(press.button)
        self._still_down.discard(press.button)
        self._gestures.pressed(press)

    def released(self, release: Release, *, worn: bool) -> None:
        button = release.button
        if worn:
            self._unsure[button] = release
            name = (button, "dropout")
            self._timers.start(
                name, self._patience_ns, lambda: self._believe(button), release.time_ns
            )
        else:
            self._gestures.released(release)

    def rebounded(self, rebound: Rebound) -> None:
        button = rebound.button
        if rebound.closed and button in self._unsure:
            del self._unsure[button]
            self._still_down.add(button)
        elif not rebound.closed and button in self._still_down:
            self._still_down.remove(button)
            self.released(Release(rebound.time_ns, button), worn=True)

    def _believe(self, button: Button) -> None:
        if release := self._unsure.pop(button, None):
            self._gestures.released(release)
