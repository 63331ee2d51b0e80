"""What screens draw of a quiz. An answer is public only once its question is over."""

from msgspec import Struct

from firmware.base.words import Line, Quote
from firmware.modes.quiz.base import QuizBase
from game.quiz.state import Teams
from game.seats import Seat


class Revealed(Struct, frozen=True):
    """The last question that was played out."""

    number: int
    question: Quote
    answer: Quote


class QuizView(Struct, frozen=True, kw_only=True):
    number: int
    question: Quote | None = None  # or else the host asks their own, or the game is over
    choices: tuple[Quote, ...] = ()  # with no host, those that the box has read out so far
    hosted: bool = False  # then the choices all come at once
    right: int | None = None  # an index into them, once it is revealed
    revealed: Revealed | None = None
    teams: Teams = ()
    finalists: tuple[Seat, ...] = ()  # in a sudden death
    skipped: int = 0  # of the bank's questions


def public_view(mode: QuizBase) -> QuizView:
    state, kit = mode.state, mode.kit
    question = revealed = None
    if kit and not mode.over and (index := mode.index_of(state.question)) is not None:
        question = kit.question(index)
    if kit and (index := mode.index_of(state.settled)) is not None:
        revealed = Revealed(state.settled, kit.question(index), kit.answers(index)[0])
    return QuizView(
        number=state.question,
        question=question,
        revealed=revealed,
        teams=state.teams,
        finalists=state.finalists,
        skipped=kit.skipped if kit else 0,
    )


def answer_note(mode: QuizBase) -> Line | None:
    """For the host's hand alone, as a secret note: no screen that others see is sent one."""
    index = mode.index_of(mode.state.question)
    if not mode.kit or index is None or mode.over:
        return None
    answer, *wrong = mode.kit.answers(index)
    if wrong:
        return mode.phrase("note_with_wrong", answer=answer, wrong=tuple(wrong))
    return mode.phrase("note", answer=answer)
