"""Whether a quiz with no host puts playtesters' slaps on the choices that they meant."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from statistics import median

import click
from msgspec import Struct
from msgspec.structs import replace

from benchmarks.guests import PERIODS, share
from benchmarks.playtesters.evening import play_a_game
from benchmarks.playtesters.habits import CAREFUL, SLOPPY, UnrulyHabits
from benchmarks.playtesters.unruly import Ruling
from benchmarks.races import print_table
from firmware.base.clock import SECOND
from firmware.base.words import Language
from firmware.settings.values import build
from game import quiz

LANGUAGES = ("en", "fr")
TABLES = {
    "No slips": CAREFUL,
    "Slips": SLOPPY,
    **{f"Slips, and a slap every {n} s": replace(SLOPPY, child_slaps_every=n) for n in PERIODS},
}
SLOW_TABLES = {
    "Answers in 3 to 5 s": replace(CAREFUL, answer=(3, 5)),
    "Answers in 0.5 to 5 s": replace(CAREFUL, answer=(0.5, 5)),
    "One guest in 3 to 5 s": replace(CAREFUL, one_guest_answers=(3, 5)),
    "3 to 5 s, and a slap every 10 s": replace(SLOPPY, answer=(3, 5), child_slaps_every=10),
}
PAST_THE_RANGES = {
    "Answers in 5 to 8 s": replace(CAREFUL, answer=(5, 8)),
    "One guest in 5 to 8 s": replace(CAREFUL, one_guest_answers=(5, 8)),
    "Answers in 0.5 to 8 s": replace(CAREFUL, answer=(0.5, 8)),
    "Copies 3 to 6 s later": replace(CAREFUL, copy=(3, 6)),
    "Every slap is repeated": replace(CAREFUL, slips={"repeated slap": 1}),
    "Every slap is a lean": replace(CAREFUL, slips={"lean": 1}),
}
GROUPS = {"Party": TABLES, "Slow party": SLOW_TABLES, "Past the assumed ranges": PAST_THE_RANGES}


class Night(Struct, frozen=True):
    picks: list[Ruling]
    question_seconds: list[float]  # from one answer to the next
    child_won: bool
    dead_end: bool


def play(habits: UnrulyHabits, language: Language, seed: int, **changes: object) -> Night:
    """The seed also picks the size of the table, each in turn."""
    config = {f"quiz.{name}": value for name, value in changes.items()}
    settings = build({"box.language": language, "quiz.asked_by": "box", **config})
    players = quiz.PLAYERS[seed % len(quiz.PLAYERS)]
    played = play_a_game(settings, "quiz.title_no_host", players, habits, seed)
    table = played.party
    answers = [each.shown_ns for each in table.senses.speeches if each.find("hostless.answer")]
    return Night(
        picks=table.rulings,
        question_seconds=[(later - earlier) / SECOND for earlier, later in pairwise(answers)],
        child_won=table.child is not None and played.summary.get("winner") == table.child,
        dead_end=not played.finished or any("silent" in what for _, what in table.surprises),
    )


def _row(name: str, language: Language, nights: Sequence[Night]) -> list[object]:
    picks = [pick for each in nights for pick in each.picks]
    lengths = [length for each in nights for length in each.question_seconds]
    return [
        name,
        language,
        len(picks),
        sum(pick.wrong and pick.given is not None for pick in picks),
        sum(pick.given is None for pick in picks),
        share([pick.wrong for pick in picks]),
        sum(each.dead_end for each in nights),
        f"{sum(each.child_won for each in nights)} of {len(nights)}",
        f"{median(lengths):.1f} s",
    ]


@click.command(help=__doc__)
@click.option("--games", type=click.IntRange(1), default=27, show_default=True, help="For a row.")
def main(games: int) -> None:
    columns = ["Language", "Picks", "On another choice", "Not counted", "Either"]
    columns += ["Dead ends", "Child's wins", "A question"]
    first_seed = 0
    with ProcessPoolExecutor() as pool:
        for title, tables in GROUPS.items():
            rows = []
            for name, habits in tables.items():
                for language in LANGUAGES:
                    seeds, first_seed = range(first_seed, first_seed + games), first_seed + games
                    nights = list(pool.map(partial(play, habits, language), seeds))
                    rows.append(_row(name, language, nights))
            print_table([title, *columns], rows)


if __name__ == "__main__":
    main()
