"""What is said often has several wordings: `won`, `won-2`, `won-3`, and so on, in its phrase file.

They are dealt like cards. None comes again until all have been heard, and none comes twice running.
"""

from collections import Counter
from functools import cache
from itertools import count, takewhile
from random import Random

from firmware.base.words import Line, Word, has_phrase, line


class Wordings:
    """One game's. The same seed deals the same wordings, so a replay says what the game did."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._dealt: Counter[str] = Counter()

    def deal(self, key: str, **words: Word) -> Line:
        """The next wording of a phrase."""
        self._dealt[key] += 1
        return self.at(self._dealt[key] - 1, key, **words)

    def at(self, turn: int, key: str, **words: Word) -> Line:
        """The wording for a turn, counted from 0. It is the same after an undo or a restart."""
        keys = wordings_of(key)
        shuffled = Random(f"{self._seed} {key}").sample(keys, len(keys))
        return line(shuffled[turn % len(keys)], **words)


@cache
def wordings_of(key: str) -> tuple[str, ...]:
    return key, *takewhile(has_phrase, (f"{key}-{number}" for number in count(2)))


def phrase_of(key: str) -> str:
    """The key of the phrase that this is a wording of."""
    return key.partition("-")[0]
