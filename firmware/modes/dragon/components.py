"""The code that plays, shows and prints dragon."""

from typing import get_args

from firmware.modes.dragon import bots
from firmware.modes.dragon.buttons import DragonButtons
from firmware.modes.dragon.host import HOST_TOOLS
from firmware.modes.dragon.lesson import DragonLesson
from firmware.modes.dragon.mode import Dragon
from firmware.modes.dragon.pages import DragonPages
from firmware.modes.dragon.playtesters import DragonParty
from firmware.modes.dragon.presenter import DragonPresenter
from firmware.modes.dragon.printed import PRINTED
from firmware.modes.framework.components import Components
from game import dragon
from game.dragon.moves import Rummage

COMPONENTS = Components(
    rules=dragon,
    moves=dragon.Move,
    minor_moves=get_args(Rummage),
    mode=Dragon,
    buttons=DragonButtons,
    presenter=DragonPresenter,
    pages=DragonPages,
    lesson=lambda _: DragonLesson,
    bots=bots.play,
    # The other hoards are dealt on pages, which playtesters do not see.
    playtesters=lambda settings: DragonParty if settings.hoard == "own" else None,
    host=HOST_TOOLS,
    printed=PRINTED,
)
