"""Dinner, as the lobby knows it."""

from firmware.base.words import Line, line
from firmware.model import scene as lights
from firmware.model.dial import Dial
from firmware.modes.dinner.faces import deal, read_faces
from firmware.modes.dinner.settings import NAMED_DECKS, DinnerSettings
from firmware.modes.framework.game import Game, Trial


def _deck_reading(deck: str) -> Line:
    return line(f"dinner.deck_{deck if deck in NAMED_DECKS else 'file'}")


GAME = Game(
    name="dinner",
    players=range(4, 11),
    colour=lights.BLUE,
    settings=DinnerSettings,
    dials=(Dial("dinner.deck", ("classic", "young"), _deck_reading),),
    trial=Trial(5),
    kit=lambda settings, _: read_faces(settings.deck),
    deal=deal,
)
