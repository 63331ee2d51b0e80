"""Dinner's referee, as a value. Nothing here reads a clock, speaks, or changes in place.

`state` is all that it remembers. Each function in `steps` takes that and one thing that happened,
and returns what it remembers next. `rulings` turns a race and a call into the move to play, with
`slips` to read the slaps, and `fidgets` and `ignored` for the house rule. An undo goes back to an
earlier value.
"""

from firmware.modes.dinner.umpire.state import Deadline, Table, Umpire
from firmware.modes.dinner.umpire.steps import PHOTO_FINISH_NS

__all__ = ["PHOTO_FINISH_NS", "Deadline", "Table", "Umpire"]
