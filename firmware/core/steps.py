"""One action for one intent: an order from a page counts only for the step that it was showing."""

from collections.abc import Hashable
from itertools import count

from firmware.base.clock import MILLISECOND
from firmware.model.guest_list import GuestId
from firmware.model.page import Act


class Steps:
    """Each hand has its own, so that a change in one tells the others nothing."""

    def __init__(self, now: int) -> None:
        self._first = now // MILLISECOND  # so that no step is left over from before a restart
        self._numbers: dict[GuestId, count[int]] = {}
        self._spent: dict[GuestId, Act] = {}
        self._current: dict[GuestId, tuple[Hashable, int]] = {}

    def of(self, by: GuestId, situation: Hashable) -> int:
        if by not in self._current or self._current[by][0] != situation:
            numbers = self._numbers.setdefault(by, count(self._first))
            self._current[by] = situation, next(numbers)
        return self._current[by][1]

    def spend(self, act: Act) -> None:
        self._current.pop(act.by, None)
        self._spent[act.by] = act

    def is_repeat(self, act: Act) -> bool:
        """Whether it is the second half of a double tap."""
        return self._spent.get(act.by) == act
