"""Why a move cannot be played at dinner."""

from game.dinner import moves
from game.dinner.moves import Move
from game.dinner.state import RED_SLOT, SLOTS, Slot, State, blue_cards_needed
from game.rules import objection_to_joining


def objection(state: State, move: Move) -> str | None:
    match move:
        case moves.Overrule() if not state.appeal or state.appeal.before.master in state.away:
            return "nothing_to_overrule"
        case moves.Overrule():
            return None
        case _ if state.winner:
            return "game_over"
        case moves.Return(seat):
            return None if seat in state.away else "not_away"
        case moves.Decide(seat):
            return None if state.doubt and seat in state.doubt.candidates else "not_a_candidate"
        case moves.Resign():
            return "not_at_table" if state.namer in state.away else None
        case moves.Leave(seat) if seat in (state.master, state.namer):
            return "hand_over_first"
        case moves.Leave(seat):
            return None if seat in state.players else "not_at_table"
        case moves.Leaving(seats):
            return None if set(seats) <= set(state.seats) - state.away else "not_at_table"
        case _ if state.doubt:
            return "doubt_first"
        case moves.Join(seat):
            return objection_to_joining(seat, state.seats) or _short_of_cards(state)
        case moves.Accept(seat) if seat not in state.players:
            return "not_at_table"
        case moves.Accept() | moves.Keep() if state.master:
            return "nobody_named"
        case moves.Accept(seat) if seat == state.outgoing:
            return "outgoing_master"
        case moves.Keep() if state.namer != state.outgoing:
            return "outgoing_master"
        case moves.Keep() if state.outgoing in state.away:
            return "not_at_table"
        case moves.Accept() | moves.Keep():
            return None
        case _ if not state.master:
            return "master_first"
        case moves.Call(slot, race):
            unanswered = None if race.first(state.players) else "nobody_answered"
            return objection_to_calling(state, slot) or unanswered
        case moves.Ask(slot, _, candidates):
            nobody = () if slot == RED_SLOT else (state.master,)
            fitting = candidates and set(candidates) <= {*state.players, *nobody}
            return objection_to_calling(state, slot) or (None if fitting else "not_a_candidate")
        case moves.Unanswered(slot):
            return "not_blue" if slot == RED_SLOT else _missing(state, slot)
        case moves.Replace(slot):
            spare = state.red_box if slot == RED_SLOT else state.blue_pile
            return _missing(state, slot) or (None if spare else "no_spare_card")
    return None


def objection_to_calling(state: State, slot: Slot) -> str | None:
    """What is wrong with a call whatever its race, so that it can be refused without waiting."""
    if reason := _missing(state, slot):
        return reason
    if slot == RED_SLOT and state.red_barred:
        return "red_barred"
    if slot == RED_SLOT and len(state.players) < 2:
        return "too_few_for_red"
    return None


def _short_of_cards(state: State) -> str | None:
    """Whether the deck could not last with one more player."""
    cards = (*state.cards, *state.blue_pile, *(card for _, card in state.taken))
    blue = sum(1 for card in cards if card and card.colour == "blue")
    enough = state.red_box and blue >= blue_cards_needed(len(state.seats) + 1)
    return None if enough else "too_few_cards"


def _missing(state: State, slot: Slot) -> str | None:
    if slot in SLOTS and state.cards[slot - 1]:
        return None
    return "no_red_left" if slot == RED_SLOT else "no_such_card"
