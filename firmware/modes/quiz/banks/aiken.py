"""Aiken: a question, its lettered choices, then "ANSWER: B"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from string import ascii_uppercase

from firmware.base.refusals import at_line
from firmware.base.text import tidy
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry
from firmware.tables.vocabulary import term_for

_CHOICE = re.compile(r"\(?([A-Z]) ?[.)] ?(.*)", re.IGNORECASE)
_LABELLED = re.compile(r"([^:]{1,30}): ?(.*)")
_BETWEEN_LETTERS = re.compile(r"\b(?:AND|OR|ET|OU)\b|[ ,;/&+.()]")


@dataclass
class _Draft:
    line: int
    question: list[str]
    choices: list[str] = field(default_factory=list)
    is_lettered: bool = True  # A, B, C in order, one line each
    has_gap: bool = False  # after the question's text

    def next_letter(self) -> str:
        return ascii_uppercase[len(self.choices) : len(self.choices) + 1]

    def finished(self, key: str = "") -> Entry:
        place = at_line(self.line)
        if key and not (self.choices and self.is_lettered):
            return Skipped(place, cause("unlettered"))
        right = self._right(key)
        if len(right) != 1:
            return Skipped(place, cause("several_right" if right else "no_answer"))
        (index,) = right
        if index not in range(len(self.choices)):
            return Skipped(place, cause("no_such_choice"))
        wrong = self.choices[:index] + self.choices[index + 1 :]
        return entry(place, " ".join(self.question), self.choices[index], wrong)

    def _right(self, key: str) -> set[int]:
        """From "B", "A, C", or "B) Paris" if that is choice B."""
        spelt_out = _CHOICE.fullmatch(key)
        if spelt_out and spelt_out[2] in self.choices:
            index = ascii_uppercase.find(spelt_out[1].upper())
            return {index if index == self.choices.index(spelt_out[2]) else -1}
        letters = filter(None, _BETWEEN_LETTERS.split(key.upper()))
        indexes = {ascii_uppercase.find(each) if len(each) == 1 else -1 for each in letters}
        return {-1} if -1 in indexes else indexes


def is_aiken(lines: list[str]) -> bool:
    starts = {choice[1].upper() for line in lines[:1000] if (choice := _CHOICE.match(line.strip()))}
    return starts >= {"A", "B"} or any(_key(tidy(line)) for line in lines[:1000])


def aiken_entries(lines: Iterable[str]) -> Iterator[Entry]:
    draft: _Draft | None = None
    texts = [tidy(line) for line in lines]
    for number, (text, following) in enumerate(zip(texts, [*texts[1:], ""], strict=True), 1):
        choice = _CHOICE.fullmatch(text)
        if not text.strip("-=_`*"):
            if draft:
                draft.has_gap = True
        elif not draft:
            draft = _Draft(number, [text])
        elif (key := _key(text)) is not None:
            yield draft.finished(key)
            draft = None
        elif choice and (draft.choices or choice[1] in "Aa"):
            draft.is_lettered &= choice[1].upper() == draft.next_letter()
            draft.choices.append(choice[2])
            draft.has_gap = False
        elif not draft.has_gap and not draft.choices:
            draft.question.append(text)
        elif not draft.has_gap and _goes_on(following):
            draft.is_lettered = False
        else:
            if _is_a_question(draft):
                yield draft.finished()
            draft = _Draft(number, [text])
    if draft and _is_a_question(draft):
        yield draft.finished()


def _key(text: str) -> str | None:
    """What follows "ANSWER:", in any language."""
    labelled = _LABELLED.fullmatch(text)
    return labelled[2] if labelled and term_for(labelled[1], "bank", ("answer",)) else None


def _goes_on(following: str) -> bool:
    """Whether the line before this one is the rest of a choice, and not a new question."""
    choice = _CHOICE.fullmatch(following)
    return choice[1] not in "Aa" if choice else _key(following) is not None


def _is_a_question(draft: _Draft) -> bool:
    """A title is not."""
    return bool(draft.choices) or draft.question[-1].endswith("?")
