"""What the slaps that the house rule set aside mean for a call. They may have been true answers."""

from collections.abc import Sequence

from firmware.base.clock import seconds
from firmware.modes.dinner.umpire.slips import (
    BLUE_GAP_NS,
    COPY_NS,
    RED_GAP_NS,
    UNCOPIED_NS,
    Slap,
    read_blue,
    read_red,
)
from firmware.modes.dinner.umpire.state import Table, Umpire
from game import Race
from game.dinner.state import RED_SLOT, Slot
from game.seats import Seat


def in_this_race(umpire: Umpire, table: Table, slot: Slot, race: Race) -> list[Slap]:
    """The ignored slaps that can have answered the same trigger."""
    if race.answers:
        since = _began(umpire, race) - (RED_GAP_NS if slot == RED_SLOT else BLUE_GAP_NS)
    else:  # the taps of the call take time, too
        since = table.now - seconds(table.settings.false_alarm_seconds) - UNCOPIED_NS
    recent = (slap for slap in umpire.open.ignored if slap.at_ns >= since)
    return [slap for slap in recent if slap.answer.seat in table.state.players]


def first_if_counted(umpire: Umpire, table: Table, slot: Slot, race: Race) -> set[Seat]:
    """Blue: a slap that would have won, from a seat that had kept still or has slapped little."""
    players, seats = table.state.players, set()
    for slap in in_this_race(umpire, table, slot, race):
        seat = slap.answer.seat
        copied = not race.answers or _began(umpire, race) - slap.at_ns <= COPY_NS
        if umpire.fidgets.may_have_slipped(seat) or (slap.stands_alone and copied):
            with_it = read_blue(_counting(umpire, table, [slap]), players).race
            seats |= {seat}.intersection(with_it.first(players))
    return seats


def last_if_counted(umpire: Umpire, table: Table, race: Race) -> set[Seat]:
    """Red: a seat that seems asleep has slapped, and too little to be a sure fidget."""
    players, slaps = table.state.players, in_this_race(umpire, table, RED_SLOT, race)
    if slaps := [slap for slap in slaps if umpire.fidgets.may_have_slipped(slap.answer.seat)]:
        return set(read_red(_counting(umpire, table, slaps), players).race.last(players))
    return set()


def _began(umpire: Umpire, race: Race) -> int:
    return next(slap.at_ns for slap in umpire.open.slaps if slap.answer == race.answers[0])


def _counting(umpire: Umpire, table: Table, ignored: Sequence[Slap]) -> list[Slap]:
    slaps = (slap for slap in umpire.open.slaps if slap.answer.seat in table.state.players)
    return sorted((*slaps, *ignored), key=lambda slap: slap.at_ns)
