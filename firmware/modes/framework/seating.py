"""How the box tells of guests who come and go during a game."""

from firmware.base.words import line
from firmware.modes.framework.stage import Stage
from game.seats import Seat


def tell_joined(stage: Stage, seat: Seat) -> None:
    _tell(stage, "joined", seat, f"note{seat}")


def tell_left(stage: Stage, seat: Seat) -> None:
    if stage.guests.at(seat).freed:
        stage.sound("leave")
        stage.reply(line("box.taken_out", who=stage.who(seat)))
        stage.emit("left", seat=seat)
    elif seat in stage.settings.buttons.seat_numbers:
        _tell(stage, "left", seat, "leave")
    else:  # no slap can bring them back
        stage.emit("left", seat=seat)


def tell_returned(stage: Stage, seat: Seat) -> None:
    _tell(stage, "returned", seat, f"note{seat}")


def _tell(stage: Stage, what: str, seat: Seat, sound: str) -> None:
    stage.sound(sound)
    stage.reply(line(f"box.{what}", who=stage.who(seat)))
    stage.emit(what, seat=seat)
