"""The code that plays, shows and prints dinner."""

from firmware.modes.dinner import bots
from firmware.modes.dinner.buttons import DinnerButtons
from firmware.modes.dinner.command import deck_command
from firmware.modes.dinner.host import HOST_TOOLS
from firmware.modes.dinner.lesson import DinnerLesson
from firmware.modes.dinner.mode import Dinner
from firmware.modes.dinner.pages import DinnerPages
from firmware.modes.dinner.playtesters import DinnerParty
from firmware.modes.dinner.presenter import DinnerPresenter
from firmware.modes.dinner.printed import PRINTED
from firmware.modes.framework.components import Components
from game import dinner


def _too_few_cards(players: int) -> str:
    need = f"{3 * players + 1} blue and {players} red"
    return f"the deck has too few cards for {players} players, who need {need}"


COMPONENTS = Components(
    rules=dinner,
    moves=dinner.Move,
    minor_moves=(dinner.Leaving,),
    silent_moves=(dinner.Unanswered, dinner.Leaving),
    mode=Dinner,
    buttons=DinnerButtons,
    presenter=DinnerPresenter,
    pages=DinnerPages,
    lesson=lambda _: DinnerLesson,
    bots=bots.play,
    playtesters=lambda _: DinnerParty,
    host=HOST_TOOLS,
    printed=PRINTED,
    commands=(deck_command,),
    start_refusals={"too_few_cards": _too_few_cards},
)
