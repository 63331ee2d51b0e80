"""The words of a table, such as its columns' names. A file is read in any language."""

from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from firmware.base.languages import LANGUAGES
from firmware.base.text import bare
from firmware.base.words import Language, line, written


class Term(NamedTuple):
    meaning: str
    language: Language


def spellings(book: str, meaning: str, language: Language) -> list[str]:
    """The phrase `book`.`meaning` lists them, with commas between."""
    listed = written(line(f"{book}.{meaning}"), language)
    return [spelling.strip() for spelling in listed.split(",")]


def term_for(cell: str, book: str, among: tuple[str, ...]) -> Term | None:
    """In the singular or the plural."""
    word, terms = bare(cell), _terms(book, among)
    return terms.get(word) or terms.get(word.removesuffix("s"))


def resembles_term(cell: str, book: str, among: tuple[str, ...]) -> bool:
    """True of a term with a slip of the keyboard, such as "Worng" or "Fuax"."""
    return bool(get_close_matches(bare(cell), _terms(book, among), n=1, cutoff=0.75))


@cache
def _terms(book: str, among: tuple[str, ...]) -> dict[str, Term]:
    """Where two languages disagree, the earlier one holds."""
    found: dict[str, Term] = {}
    for language in LANGUAGES:
        for meaning in among:
            for spelling in spellings(book, meaning, language):
                found.setdefault(bare(spelling), Term(meaning, language))
    return found
