"""Signs, numbers and blanks are said as words, and names and dates are left alone."""

import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.audio import svox
from firmware.base.signs import in_words
from firmware.base.words import Quote, spoken, written

ENGLISH = {
    "What is 10²?": "What is ten squared?",
    "10⁻³": "ten to the power of minus three",
    "2^23": "two to the power of twenty-three",
    "−5": "minus five",
    "-40°C": "minus forty degrees Celsius",
    "1 °F": "one degree Fahrenheit",
    ".5": "point five",
    "3 < 5": "three less than five",
    "3 >= 5": "three greater than or equal to five",
    "1½": "one and a half",
    "2 3/4": "two and three quarters",
    "22/7": "twenty-two over seven",
    "√9": "the square root of nine",
    "π": "pi",
    "A baby goat is a ____.": "A baby goat is a blank.",
    "1,000": "one thousand",
    "1,2,3": "one, two, three",
    "007": "zero zero seven",
    "$3.50": "three dollars fifty",
    "£5 million": "five million pounds",
    "5-10%": "five to ten percent",
    "1939–45": "nineteen thirty-nine to forty-five",
    "3-1": "three dash one",
    "What is 3 - 8?": "What is three minus eight?",
    "(2+3)×4": "open bracket two plus three close bracket times four",
    "5 km²": "five square kilometres",
    "C#": "C sharp",
}
FRENCH = {
    "Que vaut 10² ?": "Que vaut dix au carré ?",
    "1 000": "mille",
    "3,5": "trois virgule cinq",
    "3,14": "trois virgule quatorze",
    "0,05": "zéro virgule zéro cinq",
    "1,5 €": "un virgule cinq euro",
    "−5 °C": "moins cinq degrés Celsius",
    "50 %": "cinquante pour cent",
    "14-18": "quatorze à dix-huit",
    "¾": "trois quarts",
}
LEFT_ALONE = ["R2-D2", "7/4/1776", "4.7.1776", "10:30", "Jay-Z", "AC/DC", "1er", "Plan B - a film"]


@pytest.mark.parametrize(("language", "examples"), [("en", ENGLISH), ("fr", FRENCH)])
def test_signs_and_numbers_become_words(language, examples):
    assert {text: in_words(text, language) for text in examples} == examples


@pytest.mark.parametrize("language", ["en", "fr"])
def test_names_dates_and_times_are_left_for_the_voice(language):
    assert [in_words(text, language) for text in LEFT_ALONE] == LEFT_ALONE


def test_a_page_shows_what_was_written():
    half = Quote({"en": ".5"})
    assert (written(half, "en"), spoken(half, "en")[0].text) == (".5", "point five")


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text("0129٣ .,-–/^²½$€%°()x_<√:", max_size=20), st.sampled_from(["en", "fr"]))
def test_no_jumble_keeps_a_sign_that_svox_would_drop(text, language):
    assert not set(in_words(text, language)) & set("^²½$€%°_<√")


def test_plain_words_do_not_load_the_rules_for_numbers():
    script = (
        "import sys; from firmware.base.words import Quote, spoken;"
        "spoken((7, Quote({'en': 'Nee-naw!'})), 'en'); sys.exit('unicode_rbnf' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.mark.skipif(not svox.installed(), reason="needs SVOX")
@pytest.mark.parametrize(
    ("text", "plain", "language"),
    [("−5", "5", "en"), (".5", "5", "en"), ("√9", "9", "en"), ("3 < 5", "3 5", "fr")],
)
def test_the_real_voice_takes_time_to_say_a_sign(text, plain, language):
    (fragment,) = spoken(Quote({language: text}), language)
    longer_by = len(svox.say(fragment.text, language)) - len(svox.say(plain, language))
    assert longer_by / svox.RATE > 0.15
