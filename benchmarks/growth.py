"""Whether memory grows: bots play game after game in virtual time, saved and recorded."""

from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.footprint import memory_mb
from benchmarks.races import print_table
from firmware.app.bots import Bots
from firmware.audio.lengths import estimated_seconds
from firmware.base.clock import SECOND
from firmware.core.box import Box
from firmware.inputs.loop import VirtualLoop
from firmware.inputs.mock import MockButtons
from firmware.model.inputs import Inputs
from firmware.modes.registry import GAMES
from firmware.settings.values import build
from firmware.storage.preferences import Preferences
from firmware.storage.writer import Writer


def play(games: int, state_dir: Path) -> Iterator[list[object]]:
    settings = build({})
    writer = Writer(
        state_dir, Preferences(state_dir, settings), lambda *_: None, in_background=False
    )
    with closing(writer), closing(MockButtons(settings.buttons)) as pins:
        box = Box(
            settings, Inputs.of(pins), store=writer.store(), seed=1, measure=estimated_seconds
        )
        loop = VirtualLoop(Bots(box, pins, seed=1))
        for number, name in zip(range(1, games + 1), cycle(GAMES)):
            seats = range(1, 1 + min(4, GAMES[name].players[-1]))
            box.stage.seat_bots(seats)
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
