"""The questions that ship with the box."""

import pytest

from firmware.audio.voice import shipped_clip
from firmware.base.words import spoken
from firmware.modes.quiz.banks.family import family_questions
from firmware.modes.quiz.kit import Kit

each_language = pytest.mark.parametrize("language", ["en", "fr"])


def numbers(question):
    """Those among its choices, in their places. They read the same in every language."""
    return [text if text.isdigit() else None for text in (question.answer, *question.wrong)]


def test_the_languages_have_120_questions_row_for_row():
    english, french = family_questions()["en"], family_questions()["fr"]
    assert len(english) == len(french) == 120
    assert [numbers(each) for each in english] == [numbers(each) for each in french]


@each_language
def test_no_question_comes_twice(language):
    texts = [each.question.casefold() for each in family_questions()[language]]
    assert [text for text in texts if texts.count(text) > 1] == []


@each_language
def test_every_question_has_three_different_choices(language):
    for each in family_questions()[language]:
        choices = [text.strip().casefold() for text in (each.answer, *each.wrong)]
        assert len(choices) == len(set(choices) - {""}) == 3, each


@each_language
def test_every_question_and_choice_has_a_clip_in_its_own_language(language):
    kit = Kit(family_questions())
    for index in range(len(kit)):
        for quote in (kit.question(index), *kit.answers(index)):
            [fragment] = spoken(quote, language)
            assert fragment.language == language
            assert shipped_clip(fragment.text, language).exists(), fragment.text
