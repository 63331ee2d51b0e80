"""The hoard on screen, where the rules see every tile and so can enforce the dreams."""

from collections.abc import Iterator
from dataclasses import replace

from game.dragon.moves import Coin, Grab, Lift, Place, Rummage
from game.dragon.state import COINS, MONOCLE, OBJECTS, TILES, TORCHES, State, Tile, with_chair
from game.rules import shuffled, with_item
from game.seats import Seat

COINS_EACH = 3


def heap(state: State) -> tuple[Tile, ...]:
    """The loose tiles, from the bottom of the heap to the top."""
    shaken = shuffled(TILES, state.seed, f"shake {state.shakes}")
    return tuple(tile for tile in shaken if not _in_use(state, tile))


def rummage(state: State, move: Rummage) -> State:
    match move:
        case Grab(seat, tile):
            chair = state.chair(seat)
            return with_chair(state, replace(chair, holds=(*chair.holds, tile)))
        case Coin(_, tile, onto):
            chair = state.chair(onto)
            return with_chair(state, replace(chair, coins=(*chair.coins, tile)))
        case Place(_, tile, onto, position):
            for chair in state.chairs:
                if tile in chair.tiles:
                    state = _lay(state, chair.seat, chair.tiles.index(tile), None)
            return _lay(state, onto, position, tile)
        case Lift(_, off, position):
            return _lay(state, off, position, None)


def objection(state: State, move: Rummage) -> str | None:
    match move:
        case _ if state.options.hoard != "screen":
            return "not_on_screen"
        case _ if move.seat not in state.searchers:
            return "searchers_only"
        case Grab() | Coin() if not _wanted(state, move):
            return "not_needed"
        case Grab(_, tile) | Coin(_, tile) if _in_use(state, tile):
            return "tile_taken"
        case Grab(seat, tile):
            return "one_torch" if tile in TORCHES and _has_torch(state, seat) else None
        case Coin(seat, _, onto) if onto not in (seat, state.lookout):
            return "not_your_coins"
        case Coin(_, _, onto):
            return None if len(state.chair(onto).coins) < COINS_EACH else "enough_coins"
        case Place(_, _, seat, position) | Lift(_, seat, position) if (
            seat not in state.seats or position not in range(len(state.chair(seat).frieze))
        ):
            return "no_such_card"
        case Place(_, tile) if tile not in OBJECTS:
            return "not_an_object"
        case Lift(_, off, position) if state.chair(off).tiles[position] is None:
            return "no_tile_there"
    return chore(state, move.seat)


def chore(state: State, seat: Seat) -> str | None:
    """What a dream makes a searcher do before they may touch a frieze."""
    if "torches" in state.effects and not _has_torch(state, seat):
        return "torch_first"
    if "coins" in state.effects and any(
        len(state.chair(owner).coins) < COINS_EACH for owner in (seat, state.lookout)
    ):
        return "coins_first"
    return None


def every_rummage(state: State) -> Iterator[Rummage]:
    for seat in state.searchers:
        yield from (Grab(seat, tile) for tile in (*TORCHES, MONOCLE))
        yield from (Coin(seat, tile, onto) for tile in COINS for onto in (seat, state.lookout))
        for chair in state.chairs:
            for position in range(len(chair.frieze)):
                yield Lift(seat, chair.seat, position)
                yield from (Place(seat, tile, chair.seat, position) for tile in OBJECTS)


def _wanted(state: State, move: Grab | Coin) -> bool:
    if isinstance(move, Coin):
        return move.tile in COINS and "coins" in state.effects
    if move.tile == MONOCLE:
        return "monocle" in state.effects
    return move.tile in TORCHES and "torches" in state.effects


def _has_torch(state: State, seat: Seat) -> bool:
    return any(tile in TORCHES for tile in state.chair(seat).holds)


def _in_use(state: State, tile: Tile) -> bool:
    return any(tile in (*chair.holds, *chair.coins, *chair.tiles) for chair in state.chairs)


def _lay(state: State, seat: Seat, position: int, tile: Tile | None) -> State:
    chair = state.chair(seat)
    return with_chair(state, replace(chair, tiles=with_item(chair.tiles, position, tile)))
