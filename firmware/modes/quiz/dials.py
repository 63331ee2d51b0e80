"""The quiz's settings in the spoken menu."""

from firmware.base.words import Line, line
from firmware.model.dial import Dial
from firmware.modes.quiz.banks.family import FAMILY
from firmware.modes.quiz.settings import USUAL_WAIT, Team


def _ending_reading(every_question: bool) -> Line:
    return line("quiz.dial_every_question" if every_question else "quiz.dial_to_the_target")


def _choices_reading(shown: bool) -> Line:
    return line("quiz.dial_choices" if shown else "quiz.dial_no_choices")


def _buzzers_reading(buzzers: str) -> Line:
    return line(f"quiz.dial_{buzzers}")


def _questions_reading(bank: str) -> Line:
    return line("quiz.dial_questions_" + {"": "host", FAMILY: "family"}.get(bank, "file"))


def _teams_reading(teams: int | tuple[Team, ...]) -> Line:
    if not isinstance(teams, int):
        return line("quiz.dial_own_teams")
    return line("quiz.dial_teams", n=teams) if teams > 1 else line("quiz.dial_no_teams")


def _pause_reading(pause: float) -> Line:
    return line("hostless.dial_pause", n=round(pause * USUAL_WAIT))


DIALS = (
    Dial("quiz.target", (3, 5, 7, 10, 15), lambda n: line("quiz.dial_target", n=n)),
    Dial("quiz.every_question", (False, True), _ending_reading),
    Dial("quiz.buzzers", ("on_press", "during_question"), _buzzers_reading),
    Dial("quiz.questions", ("", FAMILY), _questions_reading),
    Dial("quiz.show_choices", (True, False), _choices_reading),
    Dial("quiz.teams", (0, 2, 3), _teams_reading),
    Dial("quiz.choice_seconds", (2.5, 3.5, 4.5, 6.5), _pause_reading),
)
