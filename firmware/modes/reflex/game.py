"""Reflex, as the lobby knows it."""

from firmware.model import scene as lights
from firmware.modes.framework.game import Game
from firmware.modes.reflex.settings import ReflexSettings

GAME = Game(name="reflex", players=range(1, 2), colour=lights.VIOLET, settings=ReflexSettings)
