"""Which sentences Kokoro says in one breath, with their blank filled.

Speech that is joined from clips has the wrong tune at each join. So a short sentence with one
blank has a clip for each character, or each small number, that can fill it.
"""

import re
from functools import cache
from itertools import groupby
from string import Formatter

CHARACTER_BLANK, NUMBER_BLANK = "who", "n"
SMALL_NUMBERS = range(1, 6)
LONGEST = 48  # letters of a template. With the small numbers, this bounds the package's size
BETWEEN_SENTENCES = re.compile(r"(?<=[.!?] )(?=[\w{])")


@cache
def sentences(template: str) -> list[str]:
    """The template in parts: each sentence with a blank, and each run of those with none."""
    parts: list[str] = []
    for has_blank, run in groupby(BETWEEN_SENTENCES.split(template), lambda each: "{" in each):
        alike = list(run)
        parts += alike if has_blank else ["".join(alike)]
    return parts


@cache
def only_blank(sentence: str) -> str | None:
    """The name of a short sentence's blank, if it has just one."""
    blanks = [blank for _, blank in parsed(sentence) if blank]
    return blanks[0] if len(blanks) == 1 and len(sentence.strip()) <= LONGEST else None


@cache
def parsed(template: str) -> list[tuple[str, str | None]]:
    """Each stretch of text, with the name of the blank that follows it."""
    return [(literal, blank) for literal, blank, *_ in Formatter().parse(template)]
