"""Who answers a trigger at dinner and when, and so who would take the card with no box at all."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from random import Random

from msgspec import Struct

from firmware.modes.framework.playtesters.habits import Habits
from game.seats import Seat

NEVER_NOTICES = 0.25  # of the players on a blue card, besides the first
SPOTS_IT_TOO = 0.3  # of the rest. The others copy
LAST_GIVES_UP = 0.5  # on a red card: caught out, they do not slap at all


class Answers(Struct, frozen=True):
    slaps: Mapping[Seat, float]  # seconds after the trigger
    taker: Seat | None


def on_blue(alert: Sequence[Seat], habits: Habits, rng: Random) -> Answers:
    spotter, *others = rng.sample(alert, len(alert))
    slaps = {spotter: rng.uniform(*habits.answer)}
    for seat in others:
        if rng.random() < NEVER_NOTICES:
            continue
        if rng.random() < SPOTS_IT_TOO:
            slaps[seat] = rng.uniform(*habits.answer)
        else:
            slaps[seat] = slaps[spotter] + rng.uniform(*habits.copy)
    return Answers(slaps, min(slaps, key=slaps.__getitem__))


def on_red(alert: Sequence[Seat], oblivious: Seat | None, habits: Habits, rng: Random) -> Answers:
    """The answer goes round until one player is left."""
    order = rng.sample(alert, len(alert))
    gaps = [rng.uniform(*habits.red_gap) for _ in order[1:]]
    length = rng.uniform(*habits.red_round)
    if sum(gaps) > length:
        gaps = [gap * length / sum(gaps) for gap in gaps]
    slaps = dict(zip(order, accumulate(gaps, initial=rng.uniform(*habits.answer)), strict=True))
    if oblivious:
        return Answers(slaps, oblivious)
    if rng.random() < LAST_GIVES_UP:
        del slaps[order[-1]]
    return Answers(slaps, order[-1])
