"""How bots loot. They remember every card, and are clumsy on purpose."""

from __future__ import annotations

from typing import TYPE_CHECKING

from firmware.bots.crew import Crew, Script
from firmware.clock import SECOND
from firmware.modes.dragon.voice import tile_name
from firmware.words import line
from game.dragon.hoard import COINS_EACH, chore, heap
from game.dragon.state import COINS, MONOCLE, OBJECTS, TORCHES
from game.seats import Seat

if TYPE_CHECKING:
    from firmware.modes.dragon.mode import Dragon

SLIP = 0.12  # the chance of getting a card wrong


def loot(mode: Dragon, crew: Crew) -> Script:
    state = mode.state
    lookout, leading = state.lookout, state.lookout in crew.seats
    if state.phase == "insert":
        for seat in sorted(crew.seats):
            gap = crew.rng.randint(0, len(state.chair(seat).frieze))
            crew.act(mode.guest_at(seat), "insert", gap)
            yield 0.4
    elif mode.searching:
        yield from (_rummage if mode.settings.hoard == "screen" else _search)(mode, crew)
    elif state.phase == "check":
        yield from _check(mode, crew)
    elif leading and state.phase == "dream":
        yield crew.tap(lookout, crew.rng.choice((1, 2)), after=1)
    elif leading:
        memorising = state.round == 1 and mode.settings.hoard != "own" and not crew.alone
        for left in range(15 if memorising else 1 if crew.alone else 4, 0, -1):
            crew.show(lookout, line("dragon.bot_countdown", n=left))
            yield 1
        yield crew.hold(lookout)


def _search(mode: Dragon, crew: Crew) -> Script:
    state = mode.state
    yield mode.settings.search_seconds * crew.pause(0.1, 0.2)
    searchers = sorted(crew.seats - {state.lookout})
    wanted = "monocle" in state.effects and not mode.state.monocle_holder
    if searchers and wanted and crew.rng.random() > SLIP:
        yield crew.tap(crew.rng.choice(searchers))
    if crew.alone and state.round > 1:  # once is enough to hear the sand run out
        yield crew.hold(state.lookout)
    while True:
        yield 1


def _check(mode: Dragon, crew: Crew) -> Script:
    state = mode.state
    yield mode.settings.hush_seconds
    for seat in sorted(crew.seats) if mode.settings.hoard != "screen" else ():
        slips = sum(crew.rng.random() < SLIP for _ in state.chair(seat).frieze)
        for _ in range(slips - state.chair(seat).mistakes):
            yield crew.tap(seat)
    if state.lookout in crew.seats:
        yield 0.5 if crew.alone else 6
        yield crew.hold(state.lookout)
    while True:
        yield 1


def _rummage(mode: Dragon, crew: Crew) -> Script:
    lookout = mode.state.lookout
    searchers = sorted(crew.seats - {lookout})
    cards = sum(len(mode.state.chair(seat).frieze) for seat in {*searchers, lookout})
    pace = min(2.0, mode.settings.search_seconds / (2 * cards + 12))
    while any(None in chair.tiles for chair in mode.state.chairs) or lookout not in crew.seats:
        yield pace
        if searchers:
            _lend_a_hand(mode, crew, crew.rng.choice(searchers))
        if lookout in crew.seats:
            _give_a_hint(mode, crew)
    yield 0.5 if crew.alone else 5
    yield crew.hold(lookout)


def _lend_a_hand(mode: Dragon, crew: Crew, seat: Seat) -> None:
    """One thing that needs doing. A human searcher's frieze is left to them."""
    state, guest, loose = mode.state, mode.guest_at(seat), heap(mode.state)
    if chore(state, seat) == "torch_first":
        return crew.act(guest, "grab", next(tile for tile in loose if tile in TORCHES))
    if chore(state, seat):
        onto = seat if len(state.chair(seat).coins) < COINS_EACH else state.lookout
        return crew.act(guest, "coin", next(tile for tile in loose if tile in COINS), onto)
    if "monocle" in state.effects and MONOCLE in loose and crew.rng.random() < 0.2:
        return crew.act(guest, "grab", MONOCLE)
    wanted = {card for chair in state.chairs for card in chair.frieze}
    decoys = [tile for tile in loose if tile in OBJECTS and tile not in wanted]
    for chair in state.chairs:
        if None in chair.tiles and chair.seat in {*crew.seats, state.lookout}:
            position = chair.tiles.index(None)
            slipped = decoys and crew.rng.random() < SLIP
            tile = crew.rng.choice(decoys) if slipped else chair.frieze[position]
            return crew.act(guest, "place", tile, chair.seat, position)
    return None


def _give_a_hint(mode: Dragon, crew: Crew) -> None:
    state, sand = mode.state, mode.timers.get("sand")
    assert sand
    left = (sand.end_ns - crew.now) // SECOND
    own = state.chair(state.lookout)
    if None in own.tiles and left > 20:
        position = own.tiles.index(None)
        hint = line("dragon.bot_hint", n=position + 1, object=tile_name(own.frieze[position]))
    else:
        hint = line("dragon.bot_hurry" if left <= 20 else "dragon.bot_calm")
    crew.show(state.lookout, hint)
