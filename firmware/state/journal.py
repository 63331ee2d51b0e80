"""Every game, move by move, in SQLite. A write that has returned survives a pulled plug."""

import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct, structs

from firmware.modes import GAMES
from firmware.state.files import set_aside
from firmware.state.saves import Saved, Setup, move_as_data, move_from_data

VERSION = 1
SCHEMA = f"""
    BEGIN;
    CREATE TABLE games (
        number INTEGER PRIMARY KEY,  -- the order of play: a Pi's date cannot be trusted
        key TEXT NOT NULL UNIQUE,
        started TEXT NOT NULL,
        game TEXT NOT NULL,
        setup TEXT NOT NULL,
        standing TEXT NOT NULL
    );
    CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
    PRAGMA user_version = {VERSION};
    COMMIT;
"""


class Unreadable(Exception):
    """The file is damaged, or was written by a later release."""


class Standing(Struct, frozen=True):
    """The part of a game's row that changes with its moves."""

    done: int
    names: dict[int, str]
    bots: frozenset[int]
    summary: dict[str, Any]
    over: bool
    on_table: bool


class Entry(Struct, frozen=True):
    number: int
    key: str
    started: str
    setup: Setup
    standing: Standing


class Journal:
    def __init__(self, state_dir: Path) -> None:
        self.path = state_dir / "games.sqlite"
        self._writer: sqlite3.Connection | None = None
        self._written: Saved | None = None

    def entries(self) -> list[Entry]:
        rows = self._read("SELECT number, key, started, setup, standing FROM games ORDER BY number")
        return [_entry(*row) for row in rows]

    def finished_games(self) -> set[str]:
        rows = self._read("SELECT DISTINCT game FROM games WHERE json_extract(standing, '$.over')")
        return {game for (game,) in rows}

    def latest_keys(self, count: int) -> list[str]:
        rows = self._read("SELECT key FROM games ORDER BY number DESC LIMIT ?", count)
        return [key for (key,) in rows]

    def on_table(self) -> Saved | None:
        """The game that was being played, if the box had not gone back to its lobby."""
        if self._read("PRAGMA quick_check") not in ([], [("ok",)]):
            raise Unreadable("it is damaged")
        latest = "SELECT number, key, started, setup, standing FROM games ORDER BY number DESC"
        entries = [_entry(*row) for row in self._read(f"{latest} LIMIT 1")]
        if not entries or not (entry := entries[0]).standing.on_table:
            return None
        rows = self._read("SELECT move FROM moves WHERE game = ? ORDER BY number", entry.number)
        try:
            kinds = GAMES[entry.setup.game].rules.Move
            moves = tuple(move_from_data(_decode(move, dict), kinds) for (move,) in rows)
        except (KeyError, msgspec.ValidationError) as error:
            raise Unreadable(f"its last game makes no sense: {error}") from error
        standing = structs.asdict(entry.standing)
        self._written = Saved(key=entry.key, setup=entry.setup, moves=moves, **standing)
        return self._written

    def write(self, saved: Saved) -> None:
        """Writes only the moves that are new. Raises OSError or sqlite3.Error."""
        before = self._written.moves if self._written and self._written.key == saved.key else ()
        pairs = enumerate(zip(before, saved.moves, strict=False))
        kept = next(
            (n for n, (old, new) in pairs if old is not new), min(len(before), len(saved.moves))
        )
        standing = {name: getattr(saved, name) for name in Standing.__struct_fields__}
        started = datetime.now().isoformat(" ", "minutes")
        with self._connect() as database:
            (number,) = database.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)"
                " ON CONFLICT (key) DO UPDATE SET standing = excluded.standing RETURNING number",
                (saved.key, started, saved.setup.game, _encode(saved.setup), _encode(standing)),
            ).fetchone()
            database.execute("DELETE FROM moves WHERE game = ? AND number >= ?", (number, kept))
            new_moves = enumerate(map(move_as_data, saved.moves[kept:]), kept)
            database.executemany(
                "INSERT INTO moves VALUES (?, ?, ?)",
                [(number, index, _encode(move)) for index, move in new_moves],
            )
        self._written = saved

    def set_aside(self) -> Path:
        self.close()
        self._written = None
        kept = set_aside(self.path)
        for suffix in ("-wal", "-shm"):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(f"{kept}{suffix}")
        return kept

    def close(self) -> None:
        if self._writer:
            self._writer.close()
            self._writer = None

    def _connect(self) -> sqlite3.Connection:
        if not self._writer:
            self.path.touch()  # SQLite would ignore the umask that lets the builder's group in
            database = sqlite3.connect(self.path, timeout=1, check_same_thread=False)
            try:
                database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
                if not _version(database):
                    database.executescript(SCHEMA)
            except sqlite3.Error:
                database.close()
                raise
            self._writer = database
        return self._writer

    def _read(self, query: str, *values: object) -> list[Any]:
        # On a read-only or full disk SQLite cannot make its index of the log, and must be told
        # that nobody else is writing.
        for options in ("mode=ro", "immutable=1"):
            try:
                uri = f"{self.path.absolute().as_uri()}?{options}"
                with closing(sqlite3.connect(uri, uri=True)) as database:
                    if (version := _version(database)) not in (0, VERSION):
                        raise Unreadable(f"its format is {version}, and this box reads {VERSION}")
                    return database.execute(query, values).fetchall() if version else []
            except sqlite3.DatabaseError as error:
                cause = error
        if self.path.is_file():
            raise Unreadable(str(cause))
        return []


def _version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def _entry(number: int, key: str, started: str, setup: str, standing: str) -> Entry:
    return Entry(number, key, started, _decode(setup, Setup), _decode(standing, Standing))


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _decode(text: str, kind: Any) -> Any:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise Unreadable(str(error)) from error
