"""What every screen and mode shares: the moment, the guests, and a voice."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from firmware.buttons.edges import Button
from firmware.page import Place
from firmware.settings.schema import Settings
from firmware.words import Line, Who
from game.seats import Seat


class Action(Struct, frozen=True):
    """What an offer on a page does. One that takes numbers needs a game's own UI, not a label."""

    label: Line | None
    run: Callable[..., object]
    numbers: int = 0


@dataclass
class Cues:
    """What has been asked for since the last show."""

    sounds: list[str] = field(default_factory=list)
    speech: list[Line] = field(default_factory=list)
    events: list[Mapping[str, object]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.sounds or self.speech or self.events)


@dataclass
class Stage:
    settings: Settings
    now: int  # the stamp of the press, or the end of the timer, that is being dealt with
    names: dict[Seat, str] = field(default_factory=dict)
    bots: set[Seat] = field(default_factory=set)
    acting: dict[Seat, Line] = field(default_factory=dict)  # what bots are seen to do
    faults: dict[Button, Line] = field(default_factory=dict)  # the buttons that are out of order
    faulted_at: dict[Button, int] = field(default_factory=dict)  # however briefly
    cues: Cues = field(default_factory=Cues)

    def say(self, *lines: Line) -> None:
        self.cues.speech += lines

    def sound(self, name: str) -> None:
        self.cues.sounds.append(name)

    def refuse(self, reason: Line) -> None:
        self.sound("refusal")
        self.say(reason)

    def emit(self, event: str, **fields: object) -> None:
        """Adds a line to --json."""
        self.cues.events.append({"event": event, **fields})

    def who(self, seat: Seat) -> Who:
        return Who(seat, self.names.get(seat, ""))

    def all_of(self, seats: Iterable[Seat]) -> tuple[Who, ...]:
        return tuple(map(self.who, seats))

    def place(self, seat: Seat, guest: Seat | None = None) -> Place:
        """A seat on the page. Its guest is known by the seat that they first took."""
        guest = guest or seat
        return Place(
            seat=seat,
            who=Who(seat, self.names.get(guest, "")),
            bot=guest in self.bots,
            says=self.acting.get(seat),
            fault=self.faults.get(seat),
        )
