"""Reads a bank from a file, whose content says which format it is."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

from firmware.base.refusals import Cause, Fault, naming
from firmware.base.words import line
from firmware.modes.quiz.banks.aiken import aiken_entries, is_aiken
from firmware.modes.quiz.banks.open_trivia import open_trivia_entries
from firmware.modes.quiz.banks.question import Bank, Entry, Question, Skipped, cause
from firmware.modes.quiz.banks.sheets import sheet_entries
from firmware.tables.files import open_sheets, read_up_to
from firmware.tables.header import NoHeader, read_sheets
from firmware.tables.sheet import Limits
from firmware.tables.text_sheet import TextSheet, decode

MAX_BYTES = 4 * 1024 * 1024
MAX_QUESTIONS = 10_000  # with those that are skipped
LIMITS = Limits(MAX_BYTES, lines=100_000)

TOO_LARGE = cause("too_large", n=MAX_BYTES >> 20)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[{\]])')
_RESULT_KEY = re.compile(rb'"incorrect_answers"\s*:\s*\[')  # when something stands above the JSON


def read_bank(path: Path) -> Bank:
    with naming(str(path)):
        return _parse_once(read_up_to(path, LIMITS), str(path))


@lru_cache(maxsize=1)
def _parse_once(data: bytes, name: str) -> Bank:
    """The config's bank is read at power-on, and a large one must not hold up each game too."""
    return parse_bank(data, name)


def parse_bank(data: bytes, name: str) -> Bank:
    """It has at least one question, or else FileRefused says why."""
    with naming(name):
        if len(data) > MAX_BYTES:
            raise Fault(TOO_LARGE)
        return _gathered(_entries(data))


def _entries(data: bytes) -> Iterator[Entry]:
    if _JSON.match(data) or _RESULT_KEY.search(data[:2000]):
        yield from open_trivia_entries(decode(data))
        return
    sheets = open_sheets(data, LIMITS)
    try:
        for each in read_sheets(sheets, sheet_entries):
            yield Skipped(each.place, each.cause) if isinstance(each, Fault) else each
    except NoHeader:
        if not (isinstance(sheets[0], TextSheet) and is_aiken(sheets[0].lines)):
            raise
        yield from aiken_entries(sheets[0].lines)


def _gathered(entries: Iterable[Entry]) -> Bank:
    questions: list[Question] = []
    skipped: list[Skipped] = []
    for count, entry in enumerate(entries, 1):
        if count > MAX_QUESTIONS:
            raise Fault(cause("too_many", most=MAX_QUESTIONS))
        if isinstance(entry, Skipped):
            skipped.append(entry)
        else:
            questions.append(entry)
    if questions:
        return Bank(tuple(questions), tuple(skipped))
    if not skipped:
        raise Fault(cause("no_questions"))
    place, why = skipped[0]
    english = f"{why.english} (no question in this file can be asked)"
    raise Fault(Cause(english, line("bank.all_skipped", cause=why.phrase)), place)
