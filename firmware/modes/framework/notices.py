"""News of buttons. It comes first in a speech, and again in each until it is heard to its end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firmware.base.words import Line
from firmware.model.edges import Button


@dataclass
class _Notice:
    lines: Sequence[Line]
    breaks_silence: bool
    end_ns: int | None = None  # once it is being said


class Notices:
    def __init__(self) -> None:
        self._latest: dict[Button, _Notice] = {}

    def post(self, button: Button, *lines: Line, breaks_silence: bool) -> None:
        """It replaces the button's last. One that may not break a silence waits for a speech."""
        self._latest[button] = _Notice(lines, breaks_silence)

    def withdraw(self, button: Button) -> None:
        self._latest.pop(button, None)

    def told_at(self, button: Button) -> int | None:
        notice = self._latest.get(button)
        return notice.end_ns if notice else None

    @property
    def waiting(self) -> bool:
        return any(each.breaks_silence and each.end_ns is None for each in self._latest.values())

    def being_said(self, now: int) -> bool:
        return any(each.end_ns and each.end_ns > now for each in self._latest.values())

    def take(self, now: int, start_ns: int, length_ns: Callable[[Line], int]) -> list[Line]:
        """For a speech that begins at `start_ns`, and cuts off whatever is being said now."""
        lines: list[Line] = []
        for notice in self._latest.values():
            if notice.end_ns is None or notice.end_ns > now:
                lines += notice.lines
                notice.end_ns = start_ns + sum(map(length_ns, lines))
        return lines
