"""A question, and what keeps one from being asked."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from firmware.base.languages import FALLBACK
from firmware.base.refusals import Cause, Place
from firmware.base.text import tidy
from firmware.base.words import Line, Word, line, written

MAX_QUESTIONS = 10_000  # with those that are skipped
LONGEST_QUESTION = 500
LONGEST_ANSWER = 200


class Question(Struct, frozen=True):
    question: str
    answer: str
    wrong: tuple[str, ...] = ()


class Skipped(NamedTuple):
    """A question that the box cannot ask as it was written."""

    place: Place
    cause: Cause

    @property
    def phrase(self) -> Line:
        return line("file.at", place=self.place.phrase, cause=self.cause.phrase)


class Bank(NamedTuple):
    questions: tuple[Question, ...]  # in the file's order
    skipped: tuple[Skipped, ...] = ()


Entry = Question | Skipped


def cause(key: str, **words: Word) -> Cause:
    phrase = line(f"bank.{key}", **words)
    sentence = written(phrase, FALLBACK)
    return Cause(sentence[0].lower() + sentence[1:].removesuffix("."), phrase)


TOO_MANY = cause("too_many", most=MAX_QUESTIONS)


def entry(place: Place, question: str, answer: str, wrong: Iterable[str]) -> Entry:
    """The question with its texts tidied, unless it cannot be asked."""
    question, answer = tidy(question), tidy(answer)
    others = tuple(dict.fromkeys(filter(None, map(tidy, wrong))))
    if not question:
        return Skipped(place, cause("no_question"))
    if not answer:
        return Skipped(place, cause("no_answer"))
    if len(question) > LONGEST_QUESTION:
        return Skipped(place, cause("long_question", most=LONGEST_QUESTION))
    if max(map(len, (answer, *others))) > LONGEST_ANSWER:
        return Skipped(place, cause("long_answer", most=LONGEST_ANSWER))
    if answer in others:
        return Skipped(place, cause("right_and_wrong"))
    return Question(question, answer, others)
