"""What the lobby offers: each game, at each of its levels and in each of its variants."""

from msgspec import Struct, structs

from firmware.base.words import Line, has_phrase, line
from firmware.model.settings import Section, Settings
from firmware.modes.registry import GAMES


class Choice(Struct, frozen=True):
    game: str
    level: str | None = None  # or the name of a variant
    is_lesson: bool = False  # and then the game

    @property
    def title(self) -> Line:
        if self.is_lesson:
            return line(f"{self.game}.title_lesson")
        return line(f"{self.game}.title_{self.level}" if self.level else f"{self.game}.title")

    @property
    def label(self) -> Line:
        """For a page, where the box's "I" would read as the host's."""
        key = f"{self.game}.label_{self.level}"
        return line(key) if has_phrase(key) and not self.is_lesson else self.title

    @property
    def changes(self) -> dict[str, object]:
        for variant in GAMES[self.game].variants:
            if variant.name == self.level:
                return dict(variant.settings)
        return GAMES[self.game].plain | ({"level": self.level} if self.level else {})

    def settings(self, box: Settings) -> Section:
        return structs.replace(box.games[self.game], **self.changes)


def games_on_offer(settings: Settings) -> list[Choice]:
    """Variants come last, but one that the config chooses changes places with its plain game."""
    seats = len(settings.buttons.seat_numbers)
    first: list[Choice] = []
    last: list[Choice] = []
    for name, game in GAMES.items():
        if game.players.start > seats:
            continue
        usual = [Choice(name, level) for level in game.levels or [None]]
        others = [Choice(name, variant.name) for variant in game.variants]
        for place, variant in enumerate(game.variants):
            if variant.is_chosen_by(structs.asdict(settings.games[name])):
                usual[0], others[place] = others[place], usual[0]
        first += usual
        last += others
    return first + last


def lessons_on_offer(games: list[Choice]) -> list[Choice]:
    """One for each game that has a lesson, which leads to the first of its choices."""
    firsts = {choice.game: choice for choice in reversed(games)}
    lessons = (structs.replace(each, is_lesson=True) for each in games if each in firsts.values())
    return [lesson for lesson in lessons if has_phrase(lesson.title.key)]
