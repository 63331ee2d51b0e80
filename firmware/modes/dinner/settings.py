from pathlib import Path
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from firmware.model.settings import Seconds, Section

NAMED_DECKS = ("classic", "young", "own")


class DinnerSettings(Section, frozen=True):
    deck: str = "classic"
    printed: bool = False
    false_alarm_seconds: Seconds = 25
    unanswered_seconds: Seconds = 5
    red_seconds: Seconds = 10
    straggler_seconds: Seconds = 3
    overrule_seconds: Seconds = 30
    overrule_after_speech_seconds: Seconds = 15
    fidget_slaps: Annotated[int, Meta(ge=0, le=20)] = 3

    waits = (
        "false_alarm_seconds",
        "red_seconds",
        "overrule_seconds",
        "overrule_after_speech_seconds",
    )

    def located(self, folder: Path | None) -> Self:
        if (name := self.deck.strip().lower()) in NAMED_DECKS:
            return replace(self, deck=name)
        return replace(self, deck=str(folder / self.deck)) if folder else self
