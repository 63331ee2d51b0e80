"""Going on with a game that was left, when guests may have come, gone or changed seats since."""

from firmware.base.words import Line, Who, line
from firmware.core.screens.playing import Playing
from firmware.model.saves import Saved
from firmware.modes.framework.stage import Stage


def objection_to_seating(left: Saved, stage: Stage) -> Line | None:
    """A score belongs to a seat, so each player must be at their own, or gone."""
    seats_by_name = {stage.name_of(guest.seat).casefold(): guest.seat for guest in stage.guests}
    for seat, name in left.names.items():
        if seats_by_name.get(name.casefold(), seat) != seat:
            return line("lobby.changed_seats", who=Who(seat, name), seat=Who(seat))
        if seat not in left.taken_out and stage.name_of(seat) not in ("", name):
            return line("lobby.seat_is_anothers", who=stage.who(seat), other=Who(seat, name))
    return None


def leave_out(playing: Playing, gone: set[int]) -> Line | None:
    """Has these players leave, unless the game cannot go on without one of them."""
    for seat in sorted(gone & playing.mode.chairs.keys()):
        if not playing.excuse(seat):
            return line("lobby.needed", who=playing.who_was_at(seat))
    return None
