"""The dreams and nightmares, and what those that move something move."""

from collections.abc import Callable
from dataclasses import replace

from game.dragon.state import State, Tile
from game.seats import left_of, right_of

DREAMS = ("torches", "whisper", "small_gift", "wrong_bag", "coins", "lullaby")
NIGHTMARES = ("extra_card", "big_gift", "dizzy", "sharing", "blind_lookout", "monocle")

Frieze = tuple[Tile, ...]


def take_effect(state: State, card: str) -> State:
    match card:
        case "small_gift":
            return _pass_cards(state, lambda left, own, _: left[-1:] + own[:-1])
        case "big_gift":
            return _pass_cards(state, lambda left, own, _: left[-3:] + own[:-3])
        case "sharing":
            return _pass_cards(state, lambda left, own, right: left[-1:] + own[1:-1] + right[:1])
        case "dizzy":
            return _pass_cards(state, lambda _, own, __: own[-1:] + own[1:-1] + own[:1])
        case "wrong_bag":
            return replace(state, lookout=left_of(state.lookout, state.seats), moved_left=True)
        case "extra_card":
            return _add_extra_cards(draw_one_each(state))
    return state  # the others only change how the search goes


def draw_one_each(state: State) -> State:
    drawn = zip(state.chairs, state.pile, strict=False)
    chairs = tuple(replace(chair, drawn=card) for chair, card in drawn)
    return replace(state, chairs=chairs, pile=state.pile[len(chairs) :])


def _pass_cards(state: State, new_frieze: Callable[[Frieze, Frieze, Frieze], Frieze]) -> State:
    """Remakes every frieze at once, from the left neighbour's, its own and the right one's."""
    chairs = []
    for chair in state.chairs:
        left = state.chair(left_of(chair.seat, state.seats))
        right = state.chair(right_of(chair.seat, state.seats))
        chairs.append(replace(chair, frieze=new_frieze(left.frieze, chair.frieze, right.frieze)))
    return replace(state, chairs=tuple(chairs))


def _add_extra_cards(state: State) -> State:
    chairs = []
    for chair in state.chairs:
        gift = state.chair(left_of(chair.seat, state.seats)).drawn
        assert gift is not None
        middle = len(chair.frieze) // 2
        chairs.append(replace(chair, frieze=(*chair.frieze[:middle], gift, *chair.frieze[middle:])))
    return replace(state, chairs=tuple(chairs))
