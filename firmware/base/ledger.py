"""What the small files owe to the disk, and what was found damaged, until a box has dealt with it.

There is one ledger for the process, since the page, the radio and the games all keep files.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Owed(NamedTuple):
    data: bytes | None  # None for a damaged file that is still to be set aside
    cause: OSError
    retry: Callable[[], None]


class Ledger:
    def __init__(self) -> None:
        self.owed: dict[Path, Owed] = {}
        self.watchers: dict[Path, Callable[[], None]] = {}  # each running box, by state directory
        self._news: dict[Path, str] = {}

    def is_watched(self, path: Path) -> bool:
        return any(folder in self.watchers for folder in path.parents)

    def tell(self, path: Path, phrase: str | None = None) -> None:
        if phrase:
            self._news[path] = phrase
        for folder in path.parents:
            if watcher := self.watchers.get(folder):
                watcher()

    def owed_in(self, folder: Path) -> list[Owed]:
        return [owed for path, owed in self.owed.copy().items() if folder in path.parents]

    def has_news(self, folder: Path) -> bool:
        return any(folder in path.parents for path in self._news.copy())

    def take_news(self, folder: Path) -> list[str]:
        paths = [path for path in self._news.copy() if folder in path.parents]
        return list(dict.fromkeys(self._news.pop(path) for path in paths))


LEDGER = Ledger()
