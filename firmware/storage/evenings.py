"""Where this evening began among the saved games, which themselves tell who has won since."""

from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

from msgspec import Struct

from firmware.core.memory import records_after, records_at_the_end_of
from firmware.model.saves import Records, Result
from firmware.storage.database import Reader
from firmware.storage.journal import GAMES_REMEMBERED

A_NIGHT = timedelta(hours=12)  # for a box that was unplugged, and has a clock that it can set


class Past(Struct, frozen=True):
    """What the evenings before this one came to."""

    last_game: str = ""  # the key of the last that they finished
    records: Records = {}


def recall_evening(
    database: Path, past: Past | None, *, same_guests: bool
) -> tuple[Past, tuple[Result, ...]]:
    """The past, and this evening's results. An evening that is over becomes part of the past."""
    known = past or Past()
    with closing(Reader(database)) as reader:
        after = reader.number_of(known.last_game) if known.last_game else 0
        results = reader.results(after or 0, GAMES_REMEMBERED)
        started = reader.last_started()
    last_game = results[-1].key if results else known.last_game
    if past is None or after is None:  # these games may be from any number of evenings
        return Past(last_game, records_after(results, known.records)), ()
    if same_guests and not (started and datetime.now() - started > A_NIGHT):
        return past, tuple(results)
    if not results:
        return past, ()
    return Past(last_game, records_at_the_end_of(results, past.records)), ()
