"""Tells the outputs and the page what has changed, and nothing when nothing has."""

from collections.abc import Callable, Sequence

from msgspec import structs

from firmware.page import HOST, Offer, Page
from firmware.screens.screen import Screen
from firmware.show import Output, Show
from firmware.stage import Cues, Stage
from firmware.words import Line


class Announcer:
    def __init__(self, stage: Stage, outputs: Sequence[Output]) -> None:
        self.outputs = list(outputs)
        self.on_page: Callable[[Page], None] | None = None
        self.warnings: dict[object, Line] = {}
        self._stage = stage
        self._postponed: list[Line] = []
        self._prompted: Line | None = None
        self._told: tuple[Line, ...] = ()
        self._standing: object = None
        self._page: Page | None = None

    def start_afresh(self) -> None:
        """The next show goes out even if nothing has changed, for an output that joined late."""
        self._standing = None

    def mention(self, news: Line) -> None:
        """Waits until the box speaks anyway: at dinner, a word out of turn gives the game away."""
        if news not in self._postponed:
            self._postponed.append(news)

    def announce(self, screen: Screen) -> None:
        stage, settings = self._stage, self._stage.settings
        cues, stage.cues = stage.cues, Cues()
        if cues.speech:
            self._told = tuple(said for said in cues.speech if said != screen.prompt())
            cues.speech += [*self._coaching(screen, cues.speech), *self._postponed]
            self._postponed = []
        standing = Show(
            at_ns=0,
            scene=screen.scene(),
            ambience=screen.ambience(),
            language=settings.box.language,
            volume=settings.sound.volume / 100 * screen.loudness(),
            brightness=settings.strip.brightness / 100,
        )
        if cues or standing != self._standing:
            self._standing = standing
            show = structs.replace(
                standing,
                at_ns=stage.now,
                sounds=tuple(dict.fromkeys(cues.sounds)),
                speech=tuple(cues.speech),
                events=tuple(cues.events),
            )
            for output in self.outputs:
                output(show)
        if self.on_page and (page := self._lay_out(screen)) != self._page:
            self._page = page
            self.on_page(page)

    def _coaching(self, screen: Screen, speech: list[Line]) -> list[Line]:
        prompt, last = screen.prompt(), self._prompted
        self._prompted = prompt
        return [prompt] if screen.coached() and prompt != last and prompt not in speech else []

    def _lay_out(self, screen: Screen) -> Page:
        settings, table = self._stage.settings, screen.table()
        warnings = (*self.warnings.values(), *self._stage.faults.values())
        hands = {
            by: structs.replace(
                screen.hand(by),
                offers=tuple(Offer(name, act.label) for name, act in screen.actions(by).items()),
            )
            for by in (HOST, *(place.seat for place in table.places))
        }
        return Page(
            language=settings.box.language,
            table=structs.replace(table, told=table.told or self._told, warnings=warnings),
            hands=hands,
            settings=settings,
        )
