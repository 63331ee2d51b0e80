import re
from pathlib import Path
from string import Formatter

import pytest

import firmware
from firmware.base.languages import LANGUAGES
from firmware.base.words import Quote, Who, line, phrases, spoken, written
from firmware.modes.registry import GAMES

PHRASES = phrases()["say"] | phrases()["show"]


def blanks(phrase):
    last_form = phrase if isinstance(phrase, str) else phrase[-1]
    return {blank for _, blank, *_ in Formatter().parse(last_form) if blank}


def test_every_phrase_is_in_english_and_french_and_every_language_has_the_same_blanks():
    for key, phrase in PHRASES.items():
        assert {"en", "fr"} <= set(phrase) <= set(LANGUAGES), key
        assert all(blanks(forms) == blanks(phrase["en"]) for forms in phrase.values()), key


def test_every_phrase_that_the_code_names_exists():
    named = set()
    for path in Path(firmware.__file__).parent.rglob("*.py"):
        source = path.read_text("utf-8")
        named |= set(re.findall(r'\bline\(\s*"(\w+\.\w+)"(?! \+)', source))
        for game in {path.stem, path.parent.name} & set(GAMES):
            keys = re.findall(r'self\.(?:say|ask|phrase|_action)\("(\w+)"', source)
            prefix = "lesson_" if path.stem == "lesson" else ""
            named |= {f"{game}.{prefix}{key}" for key in keys}
    assert len(named) > 100
    assert named - set(PHRASES) == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_value_of_a_games_dial_has_words_of_its_own(language):
    for dial in (dial for mode in GAMES.values() for dial in mode.dials):
        readings = {written(dial.reading(value), language) for value in dial.values}
        assert len(readings) == len(dial.values) > 1, dial.key


@pytest.mark.parametrize(
    ("n", "english", "french"),
    [(0, "0 points", "0 point."), (1, "1 point.", "1 point."), (-2, "-2 points", "-2 points")],
)
def test_plurals_follow_each_language(n, english, french):
    assert english in written(line("box.score", who=Who(1), n=n), "en")
    assert french in written(line("box.score", who=Who(1), n=n), "fr")


def test_a_name_is_text_and_has_its_seats_character_as_a_stand_in():
    said = line("box.score", who=Who(3, "{n}"), n=-1)
    assert written(said, "en") == "{n} has -1 point."
    assert [(each.text, each.instead) for each in spoken(said, "en")] == [
        ("{n}", ("Panda",)),
        *((text, ()) for text in ("has", "minus", "1", "point.")),
    ]


def test_a_card_has_its_number_as_a_stand_in():
    quote = Quote({"en": "yodels", "fr": "yodle"}, line("dinner.printed_trigger", number=7))
    assert spoken(quote, "en")[0].instead == ("plays number", "7", "of this colour")


def test_a_number_with_no_clip_has_its_digits_as_a_stand_in():
    assert spoken(102, "en")[0].instead == ("1", "0", "2")
