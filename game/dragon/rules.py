"""How a night in the dragon's den goes.

    ready -> search -> check -> insert -> dream -> ready ...
                         \\-> over

A table with its own cards inserts them by itself. There is no dream on easy, and on hard no
choice to wait for. The rules have no clock: whoever holds the sand ends the search.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from game.dragon import events, hoard, moves
from game.dragon.dreams import DREAMS, NIGHTMARES, draw_one_each, take_effect
from game.dragon.events import Event
from game.dragon.moves import Move
from game.dragon.state import (
    MONOCLE,
    MOST_ROWS,
    OBJECTS,
    ROUNDS,
    Chair,
    Kind,
    Options,
    State,
    with_chair,
)
from game.rules import IllegalMove, check_move, chosen, seated, shuffled
from game.seats import Seat, right_of

PLAYERS = range(2, 2 * MOST_ROWS + 1)
MONOCLE_PENALTY = 2

Outcome = tuple[State, tuple[Event, ...]]


def setup(seats: Sequence[Seat], options: Options | None = None, seed: int = 0) -> State:
    options = chosen(options, Options)
    players = seated(seats, PLAYERS)
    pairs = tuple((players[2 * n], players[2 * n + 1]) for n in range(len(players) - MOST_ROWS))
    row_of = {second: first for first, second in pairs}
    table = [seat for seat in players if seat not in row_of]
    if options.scales < 1:
        raise IllegalMove("bad_options")
    size = 4 if options.level == "easy" else 5
    pile = shuffled(OBJECTS, seed, "objects")
    return State(
        options=options,
        seed=seed,
        chairs=tuple(Chair(seat, pile[at * size :][:size]) for at, seat in enumerate(table)),
        pairs=pairs,
        lookout=row_of.get(seats[0], seats[0]),
        pile=pile[len(table) * size :],
        dreams=shuffled(DREAMS + NIGHTMARES, seed, "dreams"),
    )


def apply(state: State, move: Move) -> Outcome:
    check_move(move, Move)
    move = _for_the_row(state, move)
    if reason := _objection(state, move):
        raise IllegalMove(reason)
    match move:
        case moves.StartSearch():
            bare = (replace(c.cleared(), tiles=(None,) * len(c.frieze)) for c in state.chairs)
            shaken = replace(state, phase="search", chairs=tuple(bare), shakes=state.shakes + 1)
            return shaken, (events.SearchStarted(),)
        case moves.ClaimMonocle(seat):
            holder = None if state.monocle_holder == seat else seat
            held = (replace(c, holds=(MONOCLE,) * (c.seat == holder)) for c in state.chairs)
            return replace(state, chairs=tuple(held)), (events.MonocleClaimed(holder),)
        case moves.Grab(seat, tile) if tile == MONOCLE:
            return hoard.rummage(state, move), (events.MonocleClaimed(seat),)
        case moves.Grab() | moves.Coin() | moves.Place() | moves.Lift():
            return hoard.rummage(state, move), ()
        case moves.EndSearch():
            return _start_check(replace(state, phase="check"))
        case moves.Mistake(seat):
            chair = state.chair(seat)
            return _slide(with_chair(state, replace(chair, mistakes=chair.mistakes + 1)), 1)
        case moves.ConfirmCheck():
            return _close_round(state)
        case moves.Insert(seat, position):
            state = with_chair(state, _inserted(state.chair(seat), position))
            waiting = any(chair.drawn is not None for chair in state.chairs)
            return (state, ()) if waiting else _start_dreaming(state)
        case moves.Draw(kind):
            return _dream(state, kind)


def legal_moves(state: State) -> list[Move]:
    candidates: list[Move] = [moves.StartSearch(), moves.EndSearch(), moves.ConfirmCheck()]
    candidates += [moves.Draw("dream"), moves.Draw("nightmare")]
    for chair in state.chairs:
        candidates += [moves.ClaimMonocle(chair.seat), moves.Mistake(chair.seat)]
        candidates += [moves.Insert(chair.seat, gap) for gap in range(len(chair.frieze) + 1)]
    if state.phase == "search" and state.options.hoard == "screen":
        candidates += hoard.every_rummage(state)
    legal = [move for move in candidates if not _objection(state, move)]
    partner = dict(state.pairs)
    shared = [move for move in legal if isinstance(move, moves.ForARow) and move.seat in partner]
    return legal + [replace(move, seat=partner[move.seat]) for move in shared]


def _for_the_row(state: State, move: Move) -> Move:
    """Either partner acts for a shared row."""
    if isinstance(move, moves.ForARow):
        return replace(move, seat=state.row_of(move.seat))
    return move


def _objection(state: State, move: Move) -> str | None:
    match state.phase, move:
        case "over", _:
            return "game_over"
        case "search", (moves.Grab() | moves.Coin() | moves.Place() | moves.Lift()) as rummage:
            return hoard.objection(state, rummage)
        case _, moves.ClaimMonocle() | moves.Mistake() if state.options.hoard == "screen":
            return "counted_on_screen"
        case _, moves.Mistake(seat) | moves.Insert(seat) if seat not in state.seats:
            return "not_at_table"
        case "search", moves.ClaimMonocle() if "monocle" not in state.effects:
            return "not_needed"
        case "search", moves.ClaimMonocle(seat):
            return None if seat in state.searchers else "searchers_only"
        case "check", moves.Mistake(seat):
            chair = state.chair(seat)
            return None if chair.mistakes < len(chair.frieze) else "too_many_mistakes"
        case "insert", moves.Insert(seat, position) if state.chair(seat).drawn is not None:
            return None if 0 <= position <= len(state.chair(seat).frieze) else "no_such_card"
        case (
            ("ready" | "search", moves.StartSearch())
            | ("search", moves.EndSearch())
            | ("check", moves.ConfirmCheck())
            | ("dream", moves.Draw())
        ):
            return None
    return "not_now"


def _start_check(state: State) -> Outcome:
    happened: tuple[Event, ...] = (events.SearchEnded(),)
    if "monocle" in state.effects and not state.monocle_holder:
        state, moved = _slide(state, MONOCLE_PENALTY, "monocle")
        happened += moved
    if state.options.hoard == "screen":
        state = replace(state, chairs=tuple(map(_marked, state.chairs)))
        if mistakes := sum(chair.mistakes for chair in state.chairs):
            state, moved = _slide(state, mistakes)
            happened += moved
    return state, happened


def _marked(chair: Chair) -> Chair:
    pairs = zip(chair.frieze, chair.tiles, strict=True)
    return replace(chair, mistakes=sum(card != tile for card, tile in pairs))


def _slide(
    state: State, steps: int, cause: Literal["mistake", "monocle", "nightmare"] = "mistake"
) -> Outcome:
    bubble = min(max(state.bubble + steps, 0), state.options.scales)
    return replace(state, bubble=bubble), (events.BubbleMoved(bubble, steps, cause),)


def _close_round(state: State) -> Outcome:
    if state.bubble == state.options.scales:
        return replace(state, phase="over", outcome="lost"), (events.Ended("lost"),)
    if state.round == ROUNDS:
        return replace(state, phase="over", outcome="won"), (events.Ended("won"),)
    state = replace(
        state,
        phase="insert",
        round=state.round + 1,
        lookout=right_of(state.lookout, state.seats),
        chairs=tuple(chair.cleared() for chair in state.chairs),
        effects=(),
    )
    state = draw_one_each(state)
    new_round = events.NewRound(state.round, state.lookout)
    if state.options.hoard != "own":
        return state, (new_round,)
    chairs = tuple(_inserted(chair, 0) for chair in state.chairs)
    state, dreamt = _start_dreaming(replace(state, chairs=chairs))
    return state, (new_round, *dreamt)


def _inserted(chair: Chair, position: int) -> Chair:
    assert chair.drawn is not None
    return Chair(chair.seat, (*chair.frieze[:position], chair.drawn, *chair.frieze[position:]))


def _start_dreaming(state: State) -> Outcome:
    if state.options.level == "hard":
        state, dream = _dream(state, "dream")
        state, nightmare = _dream(state, "nightmare")
        return state, dream + nightmare
    return replace(state, phase="dream" if state.options.level == "normal" else "ready"), ()


def _dream(state: State, kind: Kind) -> Outcome:
    card = next(card for card in state.dreams if (card in DREAMS) == (kind == "dream"))
    state, moved = _slide(state, -1, "nightmare") if kind == "nightmare" else (state, ())
    rest = tuple(other for other in state.dreams if other != card)
    state = replace(state, phase="ready", dreams=rest, effects=(*state.effects, card))
    return take_effect(state, card), (*moved, events.Dreamt(kind, card))
