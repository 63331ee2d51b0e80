"""What each page's user does next at dinner. None of it changes during a race that is secret."""

from firmware.base.words import Line
from firmware.model.page import HOST
from firmware.modes.dinner.mode import Dinner
from firmware.modes.framework.bots import WAITING
from game import dinner
from game.dinner.objections import objection
from game.seats import Seat


def prompt_for(mode: Dinner, seat: Seat) -> Line:
    state = mode.state
    if mode.has_left(seat):
        return mode.phrase("you_are_away")
    if WAITING in mode.stage.acting.values() and seat not in (state.master, state.namer):
        return mode.phrase("host_bots_wait" if seat == HOST else "bots_wait")
    if not state.master:
        return _while_naming(mode, seat)
    master = mode.stage.who(state.master)
    if state.doubt and seat in (state.master, HOST):
        key = "host_decide" if seat == HOST else "you_decide"
        return mode.phrase(key, question=mode.voice.standing(state))
    if state.doubt:
        return mode.phrase("master_decides", who=master)
    if seat == HOST:
        return mode.phrase("host_watch", who=master)
    if seat == state.master:
        return _for_the_master(mode)
    return mode.phrase("watch_bot" if state.master in mode.stage.bots else "watch", who=master)


def _for_the_master(mode: Dinner) -> Line:
    if mode.cue.slot:
        return mode.phrase("you_have_cued")
    if mode.cue.is_for_everyone:
        return mode.phrase("you_cue")
    return mode.phrase("you_call_and_cue" if mode.cue.bots else "you_call")


def _while_naming(mode: Dinner, seat: Seat) -> Line:
    state = mode.state
    standing = mode.voice.standing(state)
    if seat == HOST:
        return mode.phrase("host_name", standing=standing)
    if seat == state.namer and mode.bots_to_name:
        return mode.phrase("you_name_a_bot")
    if seat == state.namer:
        return mode.phrase("you_hand_over" if seat == state.handing_over else "you_name")
    if mode.bots_name_their_own or objection(state, dinner.Accept(seat)):
        return standing
    return mode.phrase("you_may_be_named", standing=standing)
