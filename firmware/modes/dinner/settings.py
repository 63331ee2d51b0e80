from pathlib import Path
from typing import Self

from msgspec.structs import replace

from firmware.settings.schema import Seconds, Section

NAMED_DECKS = ("classic", "young", "own")


class DinnerSettings(Section, frozen=True):
    deck: str = "classic"
    false_alarm_seconds: Seconds = 8
    unanswered_seconds: Seconds = 5
    red_seconds: Seconds = 10
    straggler_seconds: Seconds = 3
    overrule_seconds: Seconds = 10

    def located(self, folder: Path | None) -> Self:
        if (name := self.deck.strip().lower()) in NAMED_DECKS:
            return replace(self, deck=name)
        return replace(self, deck=str(folder / self.deck)) if folder else self
