"""The verdicts that a recording holds, beside those that today's box gives for its edges."""

import json
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest

from firmware.core.notes import Verdict, verdict_in
from firmware.model.show import Show


class Comparison:
    def __init__(self) -> None:
        self.has_older_part = False  # recordings hold verdicts from format 3 on
        self.recorded: list[Verdict] = []
        self._now: list[Verdict] = []

    def hear(self, show: Show) -> None:
        self._now += filter(None, map(verdict_in, show.events))

    def differences(self) -> Iterator[tuple[Verdict | None, Verdict | None]]:
        """Each as it was recorded and as it is now. One that only one side gave has no partner."""
        then, now = ([json.dumps(each) for each in side] for side in (self.recorded, self._now))
        matcher = SequenceMatcher(None, then, now, autojunk=False)
        for kind, start, end, now_start, now_end in matcher.get_opcodes():
            if kind != "equal":
                yield from zip_longest(self.recorded[start:end], self._now[now_start:now_end])
