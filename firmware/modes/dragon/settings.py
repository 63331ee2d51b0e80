from typing import Annotated, Literal

from msgspec import Meta

from firmware.model.settings import Seconds, Section

Level = Literal["easy", "normal", "hard"]


class DragonSettings(Section, frozen=True):
    level: Level = "normal"
    hoard: Literal["own", "printed", "screen"] = "own"
    scales: Annotated[int, Meta(ge=1, le=50)] = 8
    search_seconds: Annotated[float, Meta(ge=1, le=3600)] = 90
    hush_seconds: Seconds = 2
    show_sand: bool = False

    waits = ("search_seconds",)
