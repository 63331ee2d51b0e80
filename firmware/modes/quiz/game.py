"""Quiz, as the lobby knows it."""

from firmware.model import scene as lights
from firmware.modes.framework.game import Game, Variant
from firmware.modes.quiz.banks.family import FAMILY
from firmware.modes.quiz.dials import DIALS
from firmware.modes.quiz.kit import deal, family_kit, read_kit
from firmware.modes.quiz.preview import kit_keys, preview
from firmware.modes.quiz.settings import QuizSettings

GAME = Game(
    name="quiz",
    players=range(2, 11),
    colour=lights.CYAN,
    settings=QuizSettings,
    variants=(Variant("no_host", {"asked_by": "box"}),),
    dials=DIALS,
    kit=read_kit,
    spare_kit=family_kit,
    deal=deal,
    kit_keys=kit_keys,
    preview=preview,
    needs_voice=lambda settings: settings.asked_by == "box" and settings.bank != FAMILY,
)
