"""How a bot does the drill."""

from firmware.modes.framework.bots import BotHands
from firmware.modes.framework.hands import Script
from firmware.modes.reflex.mode import Phase, Reflex


def play(mode: Reflex, hands: BotHands) -> Script[None]:
    if mode.phase in (Phase.IDLE, Phase.GO):
        yield hands.tap(mode.state.seat, after=hands.pause(0, 0.2))
