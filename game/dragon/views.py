"""What each player may know. Whatever is face down is None."""

from dataclasses import dataclass
from typing import Literal

from game.dragon.hoard import heap
from game.dragon.state import Chair, Hoard, Level, Phase, State, Tile
from game.seats import Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class ChairView:
    seat: Seat
    partner: Seat | None  # the neighbour who shares the row
    frieze: tuple[Tile | None, ...]
    tiles: tuple[Tile | None, ...]  # on the frieze's cards, from the search to the check
    holds: tuple[Tile, ...]
    coins: int
    mistakes: int
    inserting: bool  # has a card that is not in the frieze yet


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    level: Level
    hoard: Hoard
    phase: Phase
    round: int
    lookout: Seat
    bubble: int
    scales: int
    effects: tuple[str, ...]
    outcome: Literal["won", "lost"] | None
    chairs: tuple[ChairView, ...]
    drawn: Tile | None  # to insert, or once ready, given to the right neighbour by a nightmare
    heap: tuple[Tile, ...] | None  # the loose tiles on screen, bottom first, if they can be seen
    shakes: int  # goes up whenever the hoard is shaken


def view(state: State, seat: Seat | None = None) -> View:
    seat = seat and state.row_of(seat)
    dealt = state.options.hoard != "own"
    rummaging = state.options.hoard == "screen" and state.phase == "search"
    # The lookout can see whatever an onlooker can.
    blind = "blind_lookout" in state.effects and seat not in state.searchers
    return View(
        level=state.options.level,
        hoard=state.options.hoard,
        phase=state.phase,
        round=state.round,
        lookout=state.lookout,
        bubble=state.bubble,
        scales=state.options.scales,
        effects=state.effects,
        outcome=state.outcome,
        chairs=tuple(_chair_view(state, chair, seat) for chair in state.chairs),
        drawn=state.chair(seat).drawn if dealt and seat and seat in state.seats else None,
        heap=heap(state) if rummaging and not blind else None,
        shakes=state.shakes,
    )


def _chair_view(state: State, chair: Chair, viewer: Seat | None) -> ChairView:
    memorising = state.round == 1 and state.phase == "ready" and viewer == chair.seat
    face_up = state.options.hoard != "own" and (memorising or state.phase in ("check", "over"))
    return ChairView(
        seat=chair.seat,
        partner=dict(state.pairs).get(chair.seat),
        frieze=chair.frieze if face_up else (None,) * len(chair.frieze),
        tiles=chair.tiles,
        holds=chair.holds,
        coins=len(chair.coins),
        mistakes=chair.mistakes,
        inserting=state.phase == "insert" and chair.drawn is not None,
    )
