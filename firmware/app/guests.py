"""A box with guests around it, as one core for either loop to run."""

from firmware.base.clock import seconds, soonest
from firmware.core.box import Box
from firmware.inputs.loop import VirtualLoop
from firmware.inputs.mock import MockButtons
from firmware.model.edges import Sensed
from firmware.model.settings import Settings
from firmware.modes.framework.guests.party import Party, Script
from firmware.modes.registry import components_of

LONGEST_GAME_NS = seconds(12 * 3600)
STRIDE_NS = seconds(10)


def party_for(game: str, settings: Settings) -> type[Party] | None:
    """The guests who can play this game as it is set up, if there are any."""
    parties = components_of(game).guests
    return next((party for party in parties if party.can_play(settings.games[game])), None)


class Guests:
    def __init__(self, box: Box, pins: MockButtons, party: Party, script: Script[None]) -> None:
        self._box = box
        self._pins = pins
        self._party = party
        self._main = script
        self._resume_at = dict.fromkeys((script, party.fidget()), box.stage.now)
        self._shows_seen = 0
        box.announcer.outputs.append(party.senses)

    @property
    def done(self) -> bool:
        return self._main not in self._resume_at

    def hurry(self) -> None:
        """Plays in virtual time, until the guests are done or have clearly met a dead end."""
        loop = VirtualLoop(self)
        while not self.done and loop.now < LONGEST_GAME_NS:
            loop.run_until(loop.now + STRIDE_NS)

    def feed(self, sensed: Sensed) -> None:
        self._box.feed(sensed)

    @property
    def wake_at(self) -> int | None:
        return soonest(self._box.wake_at, self._party.hands.next_at, *self._resume_at.values())

    def advance(self, now: int) -> None:
        party = self._party
        party.now = now
        for edge in party.hands.due_edges(now):
            self._pins.set(edge.button, edge.closed, edge.time_ns)
            for delivered in self._pins.read():
                self._box.feed(delivered)
        self._box.advance(now)

        news = party.senses.shows != self._shows_seen
        self._shows_seen = party.senses.shows
        for script, resume_at in list(self._resume_at.items()):
            if news or resume_at <= now:
                self._resume(script)
        if self.done:
            self._resume_at.clear()
        if party.acting != self._box.stage.acting:
            self._box.stage.acting = dict(party.acting)
            self._box.refresh()

    def _resume(self, script: Script[None]) -> None:
        try:
            self._resume_at[script] = next(script)
        except StopIteration:
            del self._resume_at[script]
