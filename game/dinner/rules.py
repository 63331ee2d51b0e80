"""How a dinner goes.

The master calls a card with the race that answered it. The first takes a blue card and becomes
master; the last takes a red one and names the next. When the race cannot tell, the master
decides. Each verdict keeps the table as it was before, which is all that an overrule needs.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from game.dinner import events, moves
from game.dinner.events import Event
from game.dinner.moves import Move
from game.dinner.objections import objection
from game.dinner.state import (
    RED_SLOT,
    SLOTS,
    Appeal,
    Card,
    Doubt,
    Options,
    Slot,
    State,
    View,
    blue_cards_needed,
)
from game.race import Race, race_of
from game.rules import IllegalMove, check_move, chosen, seated, shuffled, with_item
from game.seats import Seat

PLAYERS = range(4, 11)
UNANSWERED_LIMIT = 3
MOST_CARDS = 10_000

Outcome = tuple[State, tuple[Event, ...]]


def setup(seats: Sequence[Seat], options: Options | None = None, seed: int = 0) -> State:
    options = chosen(options, Options)
    table = seated(seats, PLAYERS)
    if options.blue + options.red > MOST_CARDS:
        raise IllegalMove("bad_options")
    if options.blue < blue_cards_needed(len(table)) or options.red < len(table):
        raise IllegalMove("too_few_cards")
    blue = shuffled((Card("blue", index) for index in range(options.blue)), seed, "blue")
    red = shuffled((Card("red", index) for index in range(options.red)), seed, "red")
    if not {*blue, *red}.issuperset(options.held_back):
        raise IllegalMove("bad_options")
    blue, red = _holding_back(options.held_back, blue), _holding_back(options.held_back, red)
    return State(
        seats=table,
        master=seats[0],
        cards=(blue[0], blue[1], red[0]),
        blue_pile=blue[2:],
        red_pile=red[1 : len(table)],
        red_box=red[len(table) :],
        held_back=options.held_back,
    )


def apply(state: State, move: Move) -> Outcome:
    check_move(move, Move)
    if reason := objection(state, move):
        raise IllegalMove(reason)
    match move:
        case moves.Call(slot, race, ignored):
            return _judge(state, slot, race.among(state.players), state.players, ignored)
        case moves.Ask(slot, race, candidates, ignored):
            in_order = tuple(sorted(set(candidates)))
            return _doubt(state, Doubt(slot, race.among(state.players), in_order, ignored))
        case moves.Unanswered(slot, ignored):
            return _note(state, slot, ignored)
        case moves.Decide(seat):
            assert state.doubt
            doubt, state = state.doubt, replace(state, doubt=None)
            if seat == state.master:
                return _note(state, doubt.slot, doubt.ignored)
            return _award(state, doubt.slot, doubt.race, seat, doubt.ignored)
        case moves.Overrule():
            return _overrule(state)
        case moves.Replace(slot):
            return _exchange(replace(state, appeal=None), slot)
        case moves.HandOver():
            assert state.master
            return _name(state, state.master)
        case moves.Keep():
            assert state.outgoing
            kept = replace(state, master=state.outgoing, namer=None, outgoing=None)
            return kept, (events.NewMaster(state.outgoing),)
        case moves.Accept(seat):
            return _crown(state, seat)
        case moves.Leave(seat):
            table, happened = _ask_without(_send_away(state, seat), seat)
            return table, (events.Left(seat), *happened)
        case moves.Leaving(seats):
            return replace(state, leaving=frozenset(seats)), ()
        case moves.Return(seat):
            return replace(state, away=state.away - {seat}), (events.Returned(seat),)
        case moves.Join(seat):
            return _join(state, seat)
        case moves.Resign():
            return _resign(replace(state, doubt=None))  # nobody else knows the answer


def leaving_move(state: State, seat: Seat) -> Move:
    """Anyone at the table can play theirs at any moment, until the game is won."""
    return moves.Resign() if seat in (state.master, state.namer) else moves.Leave(seat)


def legal_moves(state: State) -> list[Move]:
    """Ask, Join, Leaving and Resign are no part of playing well, so a bot is not offered them."""
    players = state.players
    races = [race_of(*players[start:], *players[:start]) for start in range(len(players))]
    candidates: list[Move] = [moves.Overrule(), moves.HandOver(), moves.Keep()]
    for slot in SLOTS:
        candidates += [moves.Unanswered(slot), moves.Replace(slot)]
        candidates += [moves.Call(slot, race) for race in races]
    for seat in state.seats:
        candidates += [moves.Decide(seat), moves.Accept(seat)]
        candidates += [moves.Leave(seat), moves.Return(seat)]
    return [move for move in candidates if not objection(state, move)]


def view(state: State, seat: Seat | None = None) -> View:
    return View(
        master=state.master,
        namer=state.namer,
        cards=state.cards,
        scores=state.scores,
        away=tuple(sorted(state.away)),
        red_barred=state.red_barred,
        candidates=state.doubt.candidates if state.doubt else (),
        winner=state.winner,
        unanswered=state.unanswered if seat and seat == state.master else None,
    )


def _judge(
    state: State, slot: Slot, race: Race, rivals: Collection[Seat], ignored: tuple[Seat, ...] = ()
) -> Outcome:
    candidates = race.last(rivals) if slot == RED_SLOT else race.first(rivals)
    if len(candidates) == 1 and race.answers:
        return _award(state, slot, race, candidates[0], ignored)
    return _doubt(state, Doubt(slot, race, candidates, ignored))


def _doubt(state: State, doubt: Doubt) -> Outcome:
    if not doubt.candidates:
        return state, ()
    doubtful = replace(state, doubt=doubt, appeal=None)
    return doubtful, (events.Doubted(doubt.slot, doubt.candidates, doubt.race),)


def _send_away(state: State, leaver: Seat) -> State:
    return replace(state, away=state.away | {leaver}, leaving=state.leaving - {leaver})


def _ask_without(state: State, leaver: Seat) -> Outcome:
    """A doubt goes on among those who stay. If none does, the card stays on the table."""
    doubt = state.doubt
    if not doubt or leaver not in doubt.candidates:
        return state, ()
    state, race = replace(state, doubt=None), doubt.race.among(state.players)
    rest = tuple(seat for seat in doubt.candidates if seat != leaver)
    if not set(rest) - {state.master}:
        return state, ()
    was_seen = race.answers if doubt.slot == RED_SLOT else rest[0] in race.order
    if len(rest) == 1 and was_seen:
        return _award(state, doubt.slot, race, rest[0], doubt.ignored)
    return _doubt(state, replace(doubt, race=race, candidates=rest))


def _note(state: State, slot: Slot, ignored: tuple[Seat, ...]) -> Outcome:
    assert state.master
    count = state.unanswered[slot - 1] + 1
    if count == UNANSWERED_LIMIT:
        return _award(state, slot, Race(), state.master, ignored)
    noted = replace(state, unanswered=with_item(state.unanswered, slot - 1, count))
    return noted, (events.Noted(slot, count),)


def _award(
    before: State, slot: Slot, race: Race, taker: Seat, ignored: tuple[Seat, ...]
) -> Outcome:
    card = before.cards[slot - 1]
    assert card
    verdict = events.Verdict(taker, card, race)
    state, turned = _turn(
        replace(
            before,
            taken=(*before.taken, (taker, card)),
            red_barred=slot == RED_SLOT,
            appeal=Appeal(replace(before, appeal=None), slot, race, taker, ignored),
        ),
        slot,
    )
    if slot == RED_SLOT:
        state, next_master = _name(state, taker)
    else:
        state, next_master = (state, ()) if taker == state.master else _crown(state, taker)
    if state.winner:
        return state, (verdict, events.Won(taker))
    return state, (verdict, *turned, *next_master)


def _overrule(state: State) -> Outcome:
    appeal = state.appeal
    assert appeal
    table = replace(appeal.before, away=state.away, leaving=state.leaving)
    race = appeal.race.among(table.players)
    others = set(table.players) - {appeal.taker}
    rest = race.among(others)
    if appeal.slot == RED_SLOT:
        table, happened = _doubt(table, Doubt(RED_SLOT, race, table.players))
    elif ignored := others.intersection(appeal.ignored):
        assert table.master
        next_in_line = rest.first(others) if rest.answers else (table.master,)
        candidates = tuple(sorted({*ignored, *next_in_line}))
        table, happened = _doubt(
            table, Doubt(appeal.slot, rest, candidates, tuple(sorted(ignored)))
        )
    elif rest.answers:
        table, happened = _judge(table, appeal.slot, rest, others)
    else:
        happened = ()
    return table, (events.Overruled(appeal.taker), *happened)


def _join(state: State, seat: Seat) -> Outcome:
    appeal = state.appeal
    if appeal:  # an overrule must not unseat the newcomer
        appeal = replace(appeal, before=_join(appeal.before, seat)[0])
    state = replace(
        state,
        seats=tuple(sorted((*state.seats, seat))),
        red_pile=(*state.red_pile, state.red_box[0]),
        red_box=state.red_box[1:],
        appeal=appeal,
    )
    state, turned = (state, ()) if state.cards[RED_SLOT - 1] else _turn(state, RED_SLOT)
    return state, (events.Joined(seat), *turned)


def _resign(state: State) -> Outcome:
    leaver = state.master or state.namer
    assert leaver
    state, naming = _name(state, leaver) if state.master else (state, (events.Naming(leaver),))
    return _send_away(state, leaver), (events.Left(leaver), *naming)


def _exchange(state: State, slot: Slot) -> Outcome:
    card = state.cards[slot - 1]
    assert card
    if slot != RED_SLOT:
        return _turn(replace(state, blue_pile=(*state.blue_pile, card)), slot)
    red_pile = _holding_back(state.held_back, (state.red_box[0], *state.red_pile))
    return _turn(replace(state, red_pile=red_pile, red_box=(*state.red_box[1:], card)), slot)


def _holding_back(held_back: Sequence[Card], pile: Sequence[Card]) -> tuple[Card, ...]:
    places = {card: place for place, card in enumerate(held_back)}
    return tuple(sorted(pile, key=lambda card: places.get(card, -1)))


def _turn(state: State, slot: Slot) -> Outcome:
    if slot == RED_SLOT:
        pile, state = state.red_pile, replace(state, red_pile=state.red_pile[1:])
    else:
        pile, state = state.blue_pile, replace(state, blue_pile=state.blue_pile[1:])
    card = pile[0] if pile else None
    cards = with_item(state.cards, slot - 1, card)
    unanswered = with_item(state.unanswered, slot - 1, 0)
    return replace(state, cards=cards, unanswered=unanswered), (events.Turned(slot, card),)


def _name(state: State, namer: Seat) -> Outcome:
    return replace(state, master=None, namer=namer, outgoing=state.master), (events.Naming(namer),)


def _crown(state: State, seat: Seat) -> Outcome:
    crowned = replace(state, master=seat, namer=None, outgoing=None, unanswered=(0, 0, 0))
    return crowned, (events.NewMaster(seat),)
