"""What a column's heading says that it holds."""

import re
from typing import NamedTuple

from firmware.base.languages import FALLBACK
from firmware.base.words import Language
from firmware.tables.vocabulary import resembles_term, term_for

MEANINGS = ("question", "answer", "wrong", "choice", "language")

_REMARK = re.compile(r"\s[-–—]\s|\(|\n|\bmax\b", re.IGNORECASE)  # "Question - max 120 characters"
_NUMBERED = re.compile(r"(.*?)(?:(?:n°\s*)?([0-9]{1,3})|([a-h]))\W*", re.IGNORECASE)


class Heading(NamedTuple):
    meaning: str = ""  # one of MEANINGS, or none for a column of notes
    number: int = 0  # 2, for "Wrong 2" or "Option B"
    language: Language = FALLBACK
    is_plural: bool = False


def heading(cell: str) -> Heading:
    name = _name(cell)
    if name.endswith("#"):  # "Question #"
        return Heading()
    if term := term_for(name, "bank", MEANINGS):
        return Heading(term.meaning, 0, term.language, name.lower().endswith("s"))
    if not (numbered := _NUMBERED.fullmatch(name)):
        return Heading()
    number = mark_number(numbered[2] or numbered[3])
    if not numbered[1]:
        return Heading("choice", number)
    if term := term_for(numbered[1], "bank", ("answer", "wrong", "choice")):
        return Heading("wrong" if term.meaning == "wrong" else "choice", number, term.language)
    return Heading()


def is_header(cells: list[str]) -> bool:
    """A question's own choices may well be "Question" and "Answer", but they follow a sentence."""
    for cell in cells:
        if heading(cell).meaning == "question":
            return any(heading(other).meaning not in ("", "question") for other in cells)
        if cell.rstrip().endswith("?") or len(_name(cell).split()) > 3:
            break
    return False


def is_misspelt(cell: str) -> bool:
    """Unknown columns hold the host's notes, but to pass over "Worng 2" would lose a choice."""
    numbered = re.fullmatch(r"(.*?)(\d+|\s[A-Za-z])", _name(cell))
    if not numbered or heading(cell).meaning:
        return False
    return resembles_term(numbered[1], "bank", ("answer", "wrong", "choice"))


def mark_number(mark: str) -> int:
    """2, for "2" or "B"."""
    return int(mark) if mark.isdecimal() else ord(mark.lower()[0]) - ord("a") + 1


def _name(cell: str) -> str:
    return _REMARK.split(cell[:100].replace("_", " ").strip())[0].strip()
