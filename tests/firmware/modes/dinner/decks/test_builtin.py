import re
from difflib import SequenceMatcher
from itertools import combinations

import pytest

from firmware.base.languages import LANGUAGES
from firmware.modes.dinner.decks import BUILTIN, builtin_deck, most_players


@pytest.fixture(params=[(name, language) for name in BUILTIN for language in LANGUAGES], ids=str)
def deck(request):
    return builtin_deck(*request.param)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "blue", "red"), [("classic", 37, 21), ("young", 21, 10)])
def test_a_deck_has_the_same_colours_row_for_row_in_every_language(name, blue, red, language):
    deck, opening = builtin_deck(name, language), ["blue"] * 33 + ["red"] * 17
    assert [card.colour for card in deck] == opening + ["blue"] * blue + ["red"] * red
    assert most_players(deck) == 10


def test_texts_fit_into_the_spoken_sentence(deck):
    texts = [text for card in deck for text in (card.trigger, card.response)]
    assert [text for text in texts if not text[0].islower() or text.endswith(".")] == []


@pytest.mark.parametrize("part", ["trigger", "response"])
def test_no_two_cards_are_worded_alike(deck, part):
    pairs = combinations([re.findall(r"\w+", getattr(card, part)) for card in deck], 2)
    assert [(a, b) for a, b in pairs if SequenceMatcher(None, a, b).ratio() > 0.8] == []
