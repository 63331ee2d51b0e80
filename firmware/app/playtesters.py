"""Drives playtesters, whose scripts are also woken by anything that the box says or shows."""

from firmware.app.driver import Driver
from firmware.core.box import Box
from firmware.inputs.mock import MockButtons
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.party import Party


class Playtesters(Driver):
    def __init__(
        self, box: Box, pins: MockButtons, party: Party, main: Script[None], *others: Script[None]
    ) -> None:
        super().__init__(box, pins, party.hands)
        self._scripts = dict.fromkeys((main, *others), box.stage.now)
        self._main = main
        self._senses = party.senses
        self._shows_seen = 0
        party.acting = box.stage.acting
        box.announcer.outputs.append(party.senses)

    @property
    def done(self) -> bool:
        return self._main not in self._scripts

    def _direct(self, now: int, *, by_timer: bool) -> None:
        if self.done:
            self._scripts.clear()
        elif self._shows_seen != self._senses.shows:
            self._shows_seen = self._senses.shows
            self._scripts = dict.fromkeys(self._scripts, now)
