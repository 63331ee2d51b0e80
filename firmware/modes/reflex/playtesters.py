"""One playtester at the reflex drill."""

from firmware.model import scene as lights
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.party import ANSWER_SECONDS, Party

REACTION = (0.18, 0.6)
PATIENCE = 15


class ReflexParty(Party):
    def play(self) -> Script[None]:
        (seat,), senses = self.seats, self.senses
        while not senses.ended:
            if senses.violet:
                yield from self.think()
                yield from self.command(seat)
            elif self.slip("false start"):
                yield from self.listen()
                yield from self.tap(seat)
            if (yield from self.until(lambda: self._signalled or senses.violet, PATIENCE)):
                yield from self._react()

    @property
    def _signalled(self) -> bool:
        return self.senses.scene.strip == lights.Wash(lights.WHITE) or self.senses.ended

    def _react(self) -> Script[None]:
        if self._signalled and not self.senses.ended:
            self.slap(self.seats[0], self.draw(REACTION))
            yield from self.wait(ANSWER_SECONDS)
