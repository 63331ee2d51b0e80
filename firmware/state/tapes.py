"""Where the flight recorder's traces are kept: one file a game, for the last few games."""

import re
from collections.abc import Collection
from pathlib import Path

from firmware.buttons.trace import HEADER

GAMES_KEPT = 10
LONGEST_BYTES = 8 * 1024 * 1024

_REACHED = re.compile(rb'^#\{"dodobox":"clock","at_ns":(\d+)\}\n', re.MULTILINE)


class Tapes:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "recordings"

    def append(self, key: str, text: str) -> None:
        self._folder.mkdir(exist_ok=True)
        with self._path(key).open("ab") as file:
            if file.tell() < LONGEST_BYTES:
                file.write((text if file.tell() else f"{HEADER}\n{text}").encode())

    def read(self, key: str) -> tuple[bytes, int]:
        """As much as was written whole, and the time that it reaches."""
        try:
            data = self._path(key).read_bytes()
        except OSError:
            return b"", 0
        last = None
        for last in _REACHED.finditer(data.partition(b"\0")[0]):  # noqa: B007
            pass
        return (data[: last.end()], int(last[1])) if last else (b"", 0)

    def mend(self, key: str) -> int:
        """Cuts off what a power cut left half written. Returns the time that the rest reaches."""
        whole, reached_ns = self.read(key)
        if self._path(key).exists():
            with self._path(key).open("r+b") as file:
                file.truncate(len(whole))
        return reached_ns

    def keep_only(self, keys: Collection[str]) -> None:
        for path in self._folder.glob("*.csv"):
            if path.stem not in keys:
                path.unlink()

    def _path(self, key: str) -> Path:
        return self._folder / f"{key}.csv"
