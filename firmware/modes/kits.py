"""Reads a game's kit, such as its deck, or says why it cannot."""

import logging

from firmware.base.errors import UserError
from firmware.base.refusals import advising_in
from firmware.base.words import Language, Line, line
from firmware.model.settings import Section, Settings
from firmware.modes.framework.game import AnyGame, UnfitKit
from firmware.modes.registry import GAMES

log = logging.getLogger(__name__)


def read_kit(
    game: AnyGame, settings: Section, language: Language, has_voice: bool
) -> tuple[object, Line | None]:
    """The one that was chosen, or else one that ships with the box, with an excuse."""
    if game.needs_voice(settings) and not has_voice:
        log.warning("the box cannot read your texts aloud; install SVOX (libttspico-utils)")
        excuse = line(f"{game.name}.no_voice")
    else:
        try:
            return game.kit(settings, language), None
        except UserError as error:
            excuse = _excuse(game, error, "bad_kit")
    return (game.spare_kit() if game.spare_kit else game.kit(game.settings(), language)), excuse


def bad_kits(settings: Settings) -> list[Line]:
    """A bad file is better heard of at power-on than when everyone has sat down."""
    warnings = []
    for name, game in GAMES.items():
        try:
            with advising_in(settings.box.language):
                game.kit(settings.games[name], settings.box.language)
        except UserError as error:
            warnings.append(_excuse(game, error, "bad_kit_ahead"))
    return warnings


def _excuse(game: AnyGame, error: UserError, key: str) -> Line:
    log.warning("%s", error)
    return error.excuse if isinstance(error, UnfitKit) else game.excuse(key)
