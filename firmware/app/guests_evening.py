"""Guests who come to a box in its lobby and play one game, in virtual time."""

from collections.abc import Mapping
from contextlib import closing

from msgspec import Struct

from firmware.app.guests import Guests, party_for
from firmware.audio.lengths import estimated_seconds
from firmware.core.box import Box
from firmware.inputs.mock import MockButtons
from firmware.model.edges import LID
from firmware.model.inputs import Inputs
from firmware.model.settings import Settings
from firmware.modes.framework.guests.habits import Habits
from firmware.modes.framework.guests.party import Party, Script


class Played(Struct, frozen=True):
    party: Party
    summary: Mapping[str, object]  # the box's `state` line
    finished: bool  # or else the party met a dead end


def play_a_game(settings: Settings, title: str, players: int, habits: Habits, seed: int) -> Played:
    """`title` is the phrase that the guests listen for in the lobby, such as "quiz.title"."""
    kind = party_for(title.partition(".")[0], settings)
    assert kind, "no guests can play this game"
    party = kind(range(1, players + 1), habits, seed)
    with closing(MockButtons(settings.buttons)) as pins:
        box = Box(settings, Inputs.of(pins), seed=seed, measure=estimated_seconds)
        guests = Guests(box, pins, party, _gather_and_play(party, title))
        guests.hurry()
    return Played(party, box.evening.summary(), guests.done)


def _gather_and_play(party: Party, title: str) -> Script[None]:
    senses = party.senses
    for seat in party.seats:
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
