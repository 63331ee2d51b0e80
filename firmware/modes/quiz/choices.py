"""Choices made fit to be shuffled and heard. A host's file may be in any of the box's languages."""

import re
import unicodedata
from collections.abc import Sequence
from string import ascii_lowercase

from msgspec import structs

from firmware.base.languages import CONVENTIONS, LANGUAGES, wording
from firmware.base.signs import in_words
from firmware.modes.quiz.banks.question import Question

ALL = 1  # the lateness of "All of the above"
_WHOLE_NUMBER = re.compile("0|[1-9][0-9]*")
_LETTER = r"\b[A-Za-z]\b"


def lateness(choice: str) -> int:
    """0 for most choices. "All of the above" comes after those, and "None of these" after it."""
    words = " ".join(_words(choice))
    for language in LANGUAGES:
        for place, pattern in enumerate(wording(language).last_choices, 1):
            if re.fullmatch(pattern, words):
                return place
    return 0


def sound_alike(choices: Sequence[str], language: str) -> bool:
    """Whether two of them differ by nothing but case, accents, spaces or punctuation."""
    if all(map(_WHOLE_NUMBER.fullmatch, choices)):  # spelling out a large bank's would take seconds
        return len(set(choices)) < len(choices)
    respelt = CONVENTIONS[language].respelt
    sounds = [
        "".join(respelt.get(word, word) for word in _words(in_words(choice, language)))
        for choice in choices
    ]
    return len({sound.replace(" ", "") for sound in sounds}) < len(sounds)


def spelt_out(question: Question) -> Question | None:
    """With "Both A and B" in full, or None if there is no telling which choices those were."""
    choices = (question.answer, *question.wrong)
    letters = ascii_lowercase[: len(choices)]
    named = {choice: found for choice in choices if (found := _letters_named(choice, letters))}
    is_about_letters = any(re.fullmatch(r"[A-Z]{1,2}[+-]?|[a-z]", each) for each in choices)
    if not named or is_about_letters or len(choices) - len(named) < 2:
        return question
    # A bank keeps the wrong answers in order, but not the right one's place among them.
    # That place is known only to come after the first choices if it names them all.
    first = named.get(question.answer, set())
    texts = dict(zip(letters[: len(first)], question.wrong, strict=False))
    if any(not each <= texts.keys() for each in named.values()) or named.keys() & texts.values():
        return None
    answer, *wrong = (
        re.sub(_LETTER, lambda it: texts[it[0].lower()], each) if each in named else each
        for each in choices
    )
    return structs.replace(question, answer=answer, wrong=tuple(wrong))


def _letters_named(choice: str, letters: str) -> set[str]:
    """Empty unless it holds only choices' letters and the words that join them."""
    named = {letter.lower() for letter in re.findall(_LETTER, choice)}
    if not named or not named <= set(letters) or re.search(r"[-+*/=<>×÷−^]", choice):
        return set()
    others = set(_words(choice)) - named
    joined = any(others <= wording(language).joining_words for language in LANGUAGES)
    return named if joined and len(named) + len(others) > 1 else set()


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text).casefold().replace("œ", "oe")
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))
