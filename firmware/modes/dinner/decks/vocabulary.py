"""The words for a deck's columns and colours. A file is written in one language and read in any."""

from firmware.base.words import Language
from firmware.tables.vocabulary import Term, spellings, term_for

COLUMNS = ("colour", "trigger", "response")
COLOURS = ("blue", "red")


def word_for(meaning: str, language: Language) -> str:
    """`meaning` is one of COLUMNS or COLOURS."""
    return spellings("deck", meaning, language)[0]


def column_named(cell: str) -> Term | None:
    return term_for(cell, "deck", COLUMNS)


def colour_named(cell: str) -> str | None:
    term = term_for(cell, "deck", COLOURS)
    return term.meaning if term else None
