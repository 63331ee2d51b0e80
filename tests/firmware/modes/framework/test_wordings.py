from itertools import pairwise

from firmware.base.words import phrases
from firmware.modes.framework.wordings import Wordings, phrase_of, wordings_of
from tests.firmware.base.test_words import blanks

CRY = "dinner.cry_blue"


def dealt(seed, count):
    wordings = Wordings(seed)
    return [wordings.deal(CRY).key for _ in range(count)]


def test_no_wording_comes_again_until_all_have_been_heard():
    count = len(wordings_of(CRY))
    keys = dealt(1, 3 * count)
    assert len(set(keys[:count])) == count > 5
    assert all(first != second for first, second in pairwise(keys))


def test_the_seed_decides_the_order():
    assert dealt(1, 5) == dealt(1, 5) != dealt(2, 5)


def test_every_wording_can_be_dealt_and_has_no_blank_that_the_first_lacks():
    said = phrases()["say"]
    for key, phrase in said.items():
        assert key in wordings_of(phrase_of(key)), key
        assert blanks(phrase["en"]) <= blanks(said[phrase_of(key)]["en"]), key
