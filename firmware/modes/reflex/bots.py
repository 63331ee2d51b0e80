"""How a bot does the drill."""

from firmware.modes.framework.bots import BotHands, Script
from firmware.modes.reflex.mode import Reflex


def play(mode: Reflex, hands: BotHands) -> Script:
    if mode.phase in ("idle", "go"):
        yield hands.tap(mode.state.seat, after=hands.pause(0, 0.2))
