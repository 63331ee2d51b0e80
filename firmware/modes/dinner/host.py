"""Dinner on the host's page: the choice of deck, and the editor."""

from pathlib import Path

from firmware.base.words import Language
from firmware.modes.dinner import editor
from firmware.modes.dinner.decks.cards import FEWEST_PLAYERS, MOST_PLAYERS, cards_needed
from firmware.modes.dinner.decks.shelf import Shelf
from firmware.modes.dinner.settings import NAMED_DECKS
from firmware.modes.framework.host import HostSetting, HostTools, NamedValue


def _decks_by_name(state_dir: Path, language: Language) -> dict[str, NamedValue]:
    shelf = Shelf(state_dir, language)
    saved = {key: NamedValue(str(shelf.path(key)), name) for key, name in shelf.names().items()}
    return {name: NamedValue(name) for name in NAMED_DECKS} | saved


HOST_TOOLS = HostTools(
    settings=(HostSetting("deck", named_values=_decks_by_name), HostSetting("printed")),
    routes=editor.ROUTES,
    page_data={
        "cards_needed": [
            (players, *cards_needed(players)) for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        ]
    },
)
