"""Playtesters who come to a box in its lobby and play game after game, in virtual time."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

from msgspec import Struct

from benchmarks.playtesters.dinner import UnrulyDinner
from benchmarks.playtesters.habits import UnrulyHabits
from benchmarks.playtesters.quiz import UnrulyHostless, UnrulyQuiz
from benchmarks.playtesters.unruly import Unruly
from firmware.app.playtesters import Playtesters
from firmware.audio.lengths import estimated_seconds
from firmware.core.box import Box
from firmware.inputs.mock import MockButtons
from firmware.model.edges import LID
from firmware.model.inputs import Inputs
from firmware.model.settings import Settings
from firmware.modes.dragon.playtesters import DragonParty
from firmware.modes.framework.hands import Script
from firmware.modes.framework.playtesters.party import Party
from firmware.modes.reflex.playtesters import ReflexParty
from firmware.modes.registry import GAMES


class UnrulyDragon(Unruly, DragonParty):
    def between_turns(self) -> Script[None]:
        yield from self.play_with_an_empty_seat()
        yield from self.play_with_the_lid()


class UnrulyReflex(Unruly, ReflexParty):
    pass


# By the phrase that they listen for in the lobby.
PARTIES: dict[str, type[Unruly]] = {
    "dinner.title": UnrulyDinner,
    "dragon.title_easy": UnrulyDragon,
    "dragon.title_normal": UnrulyDragon,
    "dragon.title_hard": UnrulyDragon,
    "quiz.title": UnrulyQuiz,
    "quiz.title_no_host": UnrulyHostless,
    "reflex.title": UnrulyReflex,
}


class Played(Struct, frozen=True):
    party: Unruly
    summary: Mapping[str, object]  # the box's `state` line
    finished: bool  # or else the party met a dead end


def play_a_game(
    settings: Settings, title: str, players: int, habits: UnrulyHabits, seed: int
) -> Played:
    (played,) = play_an_evening(settings, [(title, players)], habits, seed)
    return played


def play_an_evening(
    settings: Settings, games: Sequence[tuple[str, int]], habits: UnrulyHabits, seed: int
) -> Iterator[Played]:
    """Each game is a title and a number of players. Nothing but buttons touches the box."""
    with closing(MockButtons(settings.buttons)) as pins:
        box = Box(settings, Inputs.of(pins), seed=seed, measure=estimated_seconds)
        box.evening.lobby.known.update(GAMES)  # these tables need no lesson
        party = None
        for index, (title, players) in enumerate(games):
            before, party = party, PARTIES[title](range(1, players + 1), habits, seed + index)
            script = _gather_and_play(party, title)
            if before:
                party.hands = before.hands  # one may still be on a button
                script = _after_a_game(party, script)
            playtesters = Playtesters(box, pins, party, script, party.fidget())
            playtesters.hurry()
            yield Played(party, box.evening.summary(), playtesters.done)


def _after_a_game(party: Party, next_game: Script[None]) -> Script[None]:
    """Back to the lobby, where those who sit the next game out leave."""
    yield from party.wait(party.draw(party.habits.chat))
    yield from party.hold(LID)
    yield from party.think()
    while spare := set(party.senses.scene.lamps) - set(party.seats):
        yield from party.hold(min(spare))
        yield from party.think()
    yield from next_game


def _gather_and_play(party: Party, title: str) -> Script[None]:
    senses = party.senses
    for seat in party.seats:
        if seat not in senses.scene.lamps:
            party.slap(seat)
            yield from party.wait(party.draw(party.habits.thinking))
    yield from party.wait(party.habits.hand_left_down)
    for seat in party.seats:
        if seat not in senses.scene.lamps:
            party.surprised("a slap in the lobby did not join")
            yield from party.command(seat)
    mark = senses.mark
    while not senses.heard(mark, title):
        yield from party.command(LID)
    while not senses.opening:
        yield from party.think()
        yield from party.hold(LID)
    yield from party.play()
