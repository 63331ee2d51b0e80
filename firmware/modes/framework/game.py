"""What the lobby and the settings know of a game, without importing its components."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from msgspec import Struct

from firmware.base.errors import UserError
from firmware.base.words import Language, Line, Who, has_phrase, line
from firmware.model.dial import Dial
from firmware.model.page import Preview
from firmware.model.scene import Colour
from firmware.modes.framework.mode import SettingsT


class Trial(NamedTuple):
    """How a visitor tries the game on the virtual table."""

    players: int
    settings: Mapping[str, object] = {}


class UnfitKit(UserError):
    """A file that is sound, but not for this way of playing, with the reason to say aloud."""

    def __init__(self, message: str, excuse: Line) -> None:
        super().__init__(message)
        self.excuse = excuse


class Stock(NamedTuple):
    """The kit that a new game would be dealt from."""

    size: int
    left: int  # that no game has used
    excuse: Line | None = None  # for using the spare kit


class Variant(NamedTuple):
    """Another way to play, which the lobby offers after all the games, as `title_<name>`.

    A table that stops at the plain game hears `tip_<name>`, if there is such a phrase.
    If the config chooses the variant, the two change places.
    Pages show `label_<name>` in place of the title, if there is one.
    """

    name: str
    settings: Mapping[str, object]

    def is_chosen_by(self, settings: Mapping[str, object]) -> bool:
        return all(settings.get(name) == value for name, value in self.settings.items())


class Game(Struct, Generic[SettingsT], frozen=True, kw_only=True):
    name: str  # also of its table in the config, and of its phrases
    players: range  # as its rules have it
    colour: Colour
    settings: type[SettingsT]
    levels: tuple[str, ...] = ()  # the values of its `level` setting
    variants: tuple[Variant, ...] = ()
    dials: tuple[Dial, ...] = ()  # in the spoken menu
    trial: Trial | None = None

    # Reads the data to save with a new game, given the box's language
    kit: Callable[[SettingsT, Language], object] = lambda settings, language: None
    spare_kit: Callable[[], object] | None = None  # for a bad one, which then stops no other game
    # Picks the part of a kit to save, given what earlier games have used up, and the seed
    deal: Callable[[object, Sequence[str], int], object] = lambda kit, used, seed: kit
    # The keys of a kit's items, as a mode's `used` gives them
    kit_keys: Callable[[object], Sequence[str]] = lambda kit: ()
    # What the lobby tells these players before the start
    preview: Callable[[SettingsT, Stock, Sequence[Who]], Preview] | None = None
    # Whether the kit is users' texts that must be read aloud. A box that cannot says `no_voice`
    needs_voice: Callable[[SettingsT], bool] = lambda settings: False

    def excuse(self, key: str) -> Line:
        """In the game's own words, if it has any."""
        own = f"{self.name}.{key}"
        return line(own if has_phrase(own) else f"box.{key}")

    @property
    def plain(self) -> dict[str, object]:
        """The settings that make it none of its variants."""
        names = (name for variant in self.variants for name in variant.settings)
        return {name: getattr(self.settings(), name) for name in names}

    def way(self, settings: Mapping[str, object]) -> str:
        """Its name, with its variant's if it is one. Each way of playing has to be learnt."""
        chosen = (variant.name for variant in self.variants if variant.is_chosen_by(settings))
        return ".".join((self.name, *chosen))


AnyGame = Game[Any]
