"""Whether memory grows: bots play game after game in virtual time, saved and recorded."""

from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.footprint import memory_mb
from benchmarks.races import print_table
from firmware.bots.core import Bots
from firmware.box import Box
from firmware.buttons.mock import MockButtons
from firmware.clock import SECOND
from firmware.loop import VirtualLoop
from firmware.modes import GAMES
from firmware.settings.load import build
from firmware.state.notes import Inputs
from firmware.state.preferences import Preferences
from firmware.state.scribe import Scribe


def play(games: int, state_dir: Path) -> Iterator[list[object]]:
    settings = build({})
    scribe = Scribe(
        state_dir, Preferences(state_dir, settings), lambda *_: None, in_background=False
    )
    with closing(scribe), closing(MockButtons(settings.buttons)) as pins:
        box = Box(settings, Inputs.of(pins), house=scribe.house(), seed=1)
        loop = VirtualLoop(Bots(box, pins, seed=1))
        for number, name in zip(range(1, games + 1), cycle(GAMES)):
            seats = range(1, 1 + min(4, GAMES[name].rules.PLAYERS[-1]))
            box.stage.bots = set(seats)
            box.evening.start(name, seats)
            box.refresh()
            while box.evening.playing and not box.evening.playing.mode.over:
                loop.run_until(loop.now + SECOND)
            box.evening.leave_game()
            if number in (len(GAMES), games // 10, games // 2, games):
                yield [number, f"{memory_mb('self', 'VmRSS'):.1f} MB"]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(50), default=1000, show_default=True)
def main(games: int) -> None:
    with TemporaryDirectory() as scratch:
        print_table(["Games", "Memory"], play(games, Path(scratch)))


if __name__ == "__main__":
    main()
