"""The code that plays, shows and prints the quiz."""

from collections.abc import Callable
from typing import Any, TypeVar

from firmware.model.saves import Setup
from firmware.modes.framework.components import Components
from firmware.modes.framework.stage import Stage
from firmware.modes.quiz import bots
from firmware.modes.quiz.base import QuizBase
from firmware.modes.quiz.buttons import QuizButtons
from firmware.modes.quiz.command import questions_command
from firmware.modes.quiz.host import HOST_TOOLS
from firmware.modes.quiz.hostless import bots as hostless_bots
from firmware.modes.quiz.hostless.buttons import HostlessButtons
from firmware.modes.quiz.hostless.mode import HostlessQuiz
from firmware.modes.quiz.hostless.pages import HostlessPages
from firmware.modes.quiz.hostless.playtesters import HostlessParty
from firmware.modes.quiz.hostless.presenter import HostlessPresenter
from firmware.modes.quiz.mode import Quiz
from firmware.modes.quiz.pages import QuizPages
from firmware.modes.quiz.playtesters import QuizParty
from firmware.modes.quiz.presenter import QuizPresenter
from firmware.modes.quiz.printed import PRINTED
from firmware.modes.quiz.settings import QuizSettings
from game import quiz

T = TypeVar("T")


def _mode(stage: Stage, setup: Setup, settings: QuizSettings, rules: Any) -> QuizBase:
    kind = HostlessQuiz if settings.asked_by == "box" else Quiz
    return kind(stage, setup, settings, rules)


def _either(hosted: Callable[..., T], hostless: Callable[..., T]) -> Callable[..., T]:
    """Makes the part that goes with a mode."""

    def make(mode: QuizBase, *rest: object) -> T:
        return (hostless if isinstance(mode, HostlessQuiz) else hosted)(mode, *rest)

    return make


COMPONENTS: Components[Any, QuizSettings] = Components(
    rules=quiz,
    moves=quiz.Move,
    mode=_mode,
    buttons=_either(QuizButtons, HostlessButtons),
    presenter=_either(QuizPresenter, HostlessPresenter),
    pages=_either(QuizPages, HostlessPages),
    bots=_either(bots.play, hostless_bots.play),
    playtesters=lambda settings: HostlessParty if settings.asked_by == "box" else QuizParty,
    host=HOST_TOOLS,
    printed=PRINTED,
    commands=(questions_command,),
)
