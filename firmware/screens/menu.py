"""The spoken settings. The lid button moves through them, and any seat's changes one."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING, Any

from msgspec import structs

from firmware.buttons.edges import LID, Button
from firmware.buttons.gestures import Controls
from firmware.lights import scene as lights
from firmware.page import HOST, Hand, Table
from firmware.screens.screen import Screen
from firmware.settings.load import dotted
from firmware.stage import Action
from firmware.words import LANGUAGES, Line, Word, line

if TYPE_CHECKING:
    from firmware.screens.evening import Evening

DIALS: dict[str, tuple[lights.Colour, tuple[Any, ...]]] = {
    "sound.volume": (lights.CYAN, (0, 20, 40, 60, 80, 100)),
    "box.language": (lights.BLUE, LANGUAGES),
    "box.coaching": (lights.VIOLET, ("first", "always", "never")),
    "strip.brightness": (lights.GOLD, (20, 40, 60, 80, 100)),
}
CODES = ("guest_code", "host_code")


class Menu(Screen):
    def __init__(self, evening: Evening) -> None:
        super().__init__(evening)
        self._under = evening.screen
        self._items = [*DIALS, *(CODES if evening.house.invitation() else ())]
        self._item = self._items[0]

    def open(self) -> None:
        self.evening.go_to(self)
        self.stage.sound("tick")
        self.stage.say(line("menu.title"), self._reading(), self.prompt())

    def _close(self) -> None:
        self.evening.go_to(self._under)
        self.stage.sound("tick")
        self.stage.say(line("menu.closed"))

    def lid_failed(self) -> None:
        self._close()

    def _next(self) -> None:
        self._item = self._items[(self._items.index(self._item) + 1) % len(self._items)]
        self.stage.sound("tick")
        self.stage.say(self._reading())

    def _turn(self) -> None:
        if self._item in DIALS:
            values = DIALS[self._item][1]
            self.evening.configure(self._item, values[self._notch() % len(values)])
        self.stage.sound("tick")
        self.stage.say(self._reading())

    def _notch(self) -> int:
        """How many of the dial's values the setting has reached. A config can lie between two."""
        value, values = dotted(self.stage.settings)[self._item], DIALS[self._item][1]
        return values.index(value) + 1 if value in values else sum(v < value for v in values)

    def _reading(self) -> Line:
        if self._item in DIALS:
            name, value = self._item.partition(".")[2], dotted(self.stage.settings)[self._item]
            return line(f"menu.{name}", n=value) if type(value) is int else line(f"menu.{value}")
        invitation = self.evening.house.invitation()
        assert invitation
        code = _spelt(getattr(invitation, self._item))
        return line(f"menu.{self._item}", code=code, address=_spelt(invitation.address))

    def controls(self, button: Button) -> Controls:
        if button == LID:
            return Controls(tap=self._next, hold=self._close)
        return Controls(tap=self._turn)

    def actions(self, by: int) -> dict[str, Action]:
        return {"resume": Action(line("box.resume"), self._close)} if by == HOST else {}

    def prompt(self) -> Line:
        return line("menu.prompt")

    def scene(self) -> lights.Scene:
        if self._item not in DIALS:
            return lights.Scene(lights.Wash(lights.WHITE))
        colour, values = DIALS[self._item]
        return lights.Scene(lights.Gauge(colour, self._notch() / len(values)))

    def table(self) -> Table:
        # The codes are for those in the room, and a page can be anywhere in the house.
        reading = self._reading() if self._item in DIALS else line("menu.listen")
        table = self._under.table()
        return structs.replace(table, screen="menu", prompt=self.prompt(), told=(reading,))

    def hand(self, by: int) -> Hand:
        return structs.replace(self._under.hand(by), timer=None, prompt=None)


def _spelt(text: str) -> Word:
    """An address or a code, one digit at a time."""
    marks = {".": line("menu.dot"), ":": line("menu.colon")}
    first, *rest = (marks.get(mark) or int(mark) for mark in text if mark in "0123456789.:")
    return reduce(lambda said, mark: line("menu.spelt", first=said, rest=mark), rest, first)
