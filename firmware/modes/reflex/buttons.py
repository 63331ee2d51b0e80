"""Which gesture means which move in reflex."""

from firmware.modes.framework.parts import Buttons
from firmware.modes.reflex.mode import Phase, Reflex
from firmware.presses.gestures import NOTHING, Controls
from game.seats import Seat


class ReflexButtons(Buttons[Reflex]):
    def controls(self, seat: Seat) -> Controls:
        mode = self.mode
        if mode.over or mode.phase is Phase.REST:
            return NOTHING
        return Controls(tap=mode.wait) if mode.phase is Phase.IDLE else Controls(press=mode.react)
