"""A saved game may have players at seats that the box no longer has."""

from contextlib import suppress

from firmware.base.words import line
from firmware.core.screens.playing import Playing
from game import IllegalMove


def excuse_unwired(playing: Playing) -> None:
    """Each counts as a broken button, which games get round, and leaves if the rules allow."""
    stage, mode = playing.stage, playing.mode
    wired = stage.settings.buttons.seat_numbers
    seats = [] if mode.over else sorted(set(mode.chairs.values()) - set(wired))
    for seat in seats:
        stage.faults[seat] = line("box.unwired", who=stage.who(seat))
        if seat not in mode.away:
            stage.say(stage.faults[seat])
    for seat in seats:
        if seat not in mode.away and (move := playing.buttons.seating_move(seat)):
            with suppress(IllegalMove):
                for event in mode.history.play(move):
                    mode.tell(event)
