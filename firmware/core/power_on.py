"""Takes up the evening from what was on the disk."""

from collections.abc import Callable, Sequence

from firmware.base.words import line
from firmware.core.box import Box
from firmware.core.screens.playing import mode_of
from firmware.model.saves import NONSENSE, Recalled
from firmware.modes.registry import GAMES


def take_up_evening(box: Box, found: Recalled, give_up_game: Callable[[str], list[str]]) -> None:
    """Seats the same guests, lays the interrupted game back, and says what was lost."""
    evening, stage = box.evening, box.stage
    box.worn.switches.update(found.switches)
    evening.supplies.used = found.used
    evening.played = {GAMES[name].way(how) for name, how in found.finished if name in GAMES}
    evening.memory.recall(found.evening, found.records)
    evening.welcome_back(found.guests)
    _tell(box, found.losses)
    if not (saved := found.last_game):
        return
    try:
        mode_of(saved, stage)  # only the rules can tell whether its moves make sense
    except NONSENSE as error:
        _tell(box, give_up_game(str(error)))
        return
    if saved.on_table:
        evening.resume(saved)
    else:
        evening.lobby.left_game = saved


def _tell(box: Box, losses: Sequence[str]) -> None:
    box.announcer.warnings.update({loss: line(loss) for loss in losses})
    box.stage.say(*map(line, losses))
