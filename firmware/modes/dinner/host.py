"""Dinner on the host's page: the choice of deck, the editor, and release 1.0's /deck."""

from pathlib import Path

import msgspec

from firmware.base.errors import UserError
from firmware.base.refusals import advising_in
from firmware.base.words import Language
from firmware.modes.dinner import decks, editor
from firmware.modes.dinner.decks.cards import FEWEST_PLAYERS, MOST_PLAYERS, cards_needed
from firmware.modes.dinner.decks.shelf import EDITED, Shelf
from firmware.modes.dinner.settings import NAMED_DECKS, DinnerSettings
from firmware.modes.framework.host import (
    HostReply,
    HostRequest,
    HostRoute,
    HostSetting,
    HostTools,
    NamedValue,
)

Request = HostRequest[DinnerSettings]

LONGEST_FILE_NAME = 80
TOO_LARGE = f"a deck can be {decks.MAX_BYTES // 1024**2} MB at most"


def _decks_by_name(state_dir: Path, language: Language) -> dict[str, NamedValue]:
    shelf = Shelf(state_dir, language)
    saved = {key: NamedValue(str(shelf.path(key)), name) for key, name in shelf.names().items()}
    return {name: NamedValue(name) for name in NAMED_DECKS} | saved


def _open(request: Request) -> HostReply:
    """The edited deck comes first, in use or not, since saving will replace it."""
    asked_for, in_use = request.query.get("from", ""), request.settings.deck
    shelf = Shelf(request.state_dir, request.language)
    if asked_for in decks.BUILTIN:
        cards = decks.builtin_deck(asked_for, request.language)
    elif EDITED in shelf.names():
        cards = decks.read_deck(shelf.path(EDITED))
    elif in_use == "own":
        cards = decks.builtin_deck(decks.BUILTIN[0], request.language)
    elif in_use in decks.BUILTIN:
        cards = decks.builtin_deck(in_use, request.language)
    else:
        cards = decks.read_deck(Path(in_use))
    return HostReply.json(cards)


def _save(request: Request) -> HostReply:
    cards, shelf = _posted(request), Shelf(request.state_dir, request.language)
    try:
        shelf.replace_edited(cards)
    except OSError as error:
        raise UserError(f"the deck was not saved: {error.strerror}; export it") from None
    return HostReply(changes={"deck": str(shelf.path(EDITED))})


def _import(request: Request) -> HostReply:
    name = request.query.get("name", "deck")[:LONGEST_FILE_NAME]
    with advising_in(request.language):
        return HostReply.json(decks.parse_deck(request.body, name))


def _export(request: Request) -> HostReply:
    data = decks.write_deck(_posted(request), request.language)
    return HostReply(data, "text/csv; charset=utf-8")


def _posted(request: Request) -> tuple[decks.Card, ...]:
    try:
        cards = msgspec.json.decode(request.body, type=tuple[decks.Card, ...])
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(f"not a list of cards: {error}") from None
    return decks.checked(cards, "deck")


HOST_TOOLS = HostTools(
    settings=(HostSetting("deck", named_values=_decks_by_name),),
    routes=(
        HostRoute("GET", "/deck", _open),
        HostRoute("PUT", "/deck", _save, decks.MAX_BYTES, TOO_LARGE),
        HostRoute("POST", "/deck/import", _import, decks.MAX_BYTES, TOO_LARGE),
        HostRoute("POST", "/deck/export", _export, decks.MAX_BYTES, TOO_LARGE),
        *editor.ROUTES,
    ),
    page_data={
        "cards_needed": [
            (players, *cards_needed(players)) for players in range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        ]
    },
)
