"""Dragon, as the lobby knows it."""

from typing import get_args

from firmware.model import scene as lights
from firmware.modes.dragon.dials import DIALS
from firmware.modes.dragon.settings import DragonSettings, Level
from firmware.modes.framework.game import Game, Trial

GAME = Game(
    name="dragon",
    players=range(2, 11),
    colour=lights.GOLD,
    settings=DragonSettings,
    levels=get_args(Level),
    dials=DIALS,
    trial=Trial(3, {"hoard": "screen"}),
)
