"""Reads a bank from a file, whose content says which format it is."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from firmware.base.languages import FALLBACK
from firmware.base.refusals import Cause, Fault, at_line, naming, verbatim
from firmware.base.words import Language, line
from firmware.modes.quiz.banks.aiken import aiken_entries, is_aiken
from firmware.modes.quiz.banks.doubts import unsure
from firmware.modes.quiz.banks.layout import LANGUAGE_CODE, Layout, has_questions, work_out
from firmware.modes.quiz.banks.open_trivia import open_trivia_entries
from firmware.modes.quiz.banks.question import (
    MAX_QUESTIONS,
    TOO_MANY,
    Bank,
    Entry,
    Question,
    Skipped,
    cause,
)
from firmware.modes.quiz.banks.rows import Columns, Reading, is_complete
from firmware.modes.quiz.banks.table import Table, bare_table, headed_tables
from firmware.modes.quiz.banks.trivia_qa import is_trivia_qa, trivia_qa_entries
from firmware.tables.files import open_sheets, read_up_to
from firmware.tables.sheet import Limits, Row, Sheet
from firmware.tables.text_sheet import TextSheet, decode

__all__ = [
    "MAX_BYTES",
    "MAX_QUESTIONS",
    "TOO_LARGE",
    "gathered",
    "parse_bank",
    "read_bank",
    "survey",
]

MAX_BYTES = 4 * 1024 * 1024
LIMITS = Limits(MAX_BYTES, lines=100_000)

TOO_LARGE = cause("too_large", n=MAX_BYTES >> 20)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*(\{\s*["}]|\[\s*[{\]])')
_RESULT_KEY = re.compile(rb'"incorrect_answers"\s*:\s*\[')  # when something stands above the JSON
# Formats that are known and not read. Each is told by its first bytes.
_UNREAD = {
    "OpenQuizzDB JSON": rb'(?s)\A\W*\{.*"quizz"\s*:',
    "GIFT": rb"(?m)^::[^\n]+::|(?:^|\s)\{\s*[=~][^{}]*\}|\s\{(?:T|F|TRUE|FALSE)\}\s*$",
    "Moodle XML": rb"(?s)\A\W*<.*quiz>",
    "QTI": rb"<(questestinterop|assessmentItem)\b|(?s:\APK.*imsmanifest\.xml)",
    "Anki .apkg": rb"(?s)\APK.*collection\.anki2",
    "Word": rb"(?s)\APK.*word/(_rels/)?document\.xml",
    "PDF": rb"\A%PDF-",
}


class Survey(NamedTuple):
    """What a file holds. A table that is in doubt gives no entries."""

    entries: list[Entry]
    tables: Sequence[tuple[Table, Layout]] = ()


def read_bank(path: Path, language: Language = FALLBACK, chosen: Sequence[Columns] = ()) -> Bank:
    with naming(str(path)):
        return _parse_once(read_up_to(path, LIMITS), str(path), language, tuple(chosen))


def parse_bank(
    data: bytes, name: str, language: Language = FALLBACK, chosen: Sequence[Columns] = ()
) -> Bank:
    """It has at least one question, or else FileRefused says why."""
    with naming(name):
        found = survey(data, language, chosen)
        if any(layout.doubt for _, layout in found.tables):
            raise unsure(name, [layout for _, layout in found.tables], _doubted(found).start.place)
        return _not_empty(gathered(found.entries))


# The config's bank is read at power-on, and a large one must not hold up each game too.
_parse_once = lru_cache(maxsize=1)(parse_bank)


def survey(data: bytes, language: Language, chosen: Sequence[Columns]) -> Survey:
    """`chosen` has the host's columns for each table in turn. An empty one is worked out."""
    if len(data) > MAX_BYTES:
        raise Fault(TOO_LARGE)
    if _RESULT_KEY.search(data[:2000]) or (_JSON.match(data) and not _unread(data)):
        return Survey(_limited(open_trivia_entries(decode(data))))
    try:
        sheets = open_sheets(data, LIMITS)
        headed = [headed_tables(sheet) for sheet in sheets]
    except Fault as fault:
        raise _unread(data) or fault from None
    if isinstance(sheets[0], TextSheet) and not headed[0]:
        lines = sheets[0].lines
        if is_trivia_qa(lines):
            return Survey(_limited(trivia_qa_entries(lines)))
        if is_aiken(lines):
            return Survey(_limited(aiken_entries(lines)))
        if known := _unread(data):
            raise known
    tables = _tables(sheets, headed)
    pairs = zip_longest(tables, chosen[: len(tables)])
    layouts = [_layout(table, columns) for table, columns in pairs]
    sure = [layout.readings[0] for layout in layouts if not layout.doubt]
    entries = (entry for each in sure for entry in each.entries(_rows_in(language, each)))
    return Survey(_limited(entries), list(zip(tables, layouts, strict=True)))


def gathered(entries: Iterable[Entry]) -> Bank:
    questions: dict[tuple[str, str], Question] = {}
    skipped = []
    for entry in entries:
        if isinstance(entry, Skipped):
            skipped.append(entry)
        else:
            questions.setdefault((entry.question.casefold(), entry.answer.casefold()), entry)
    return Bank(tuple(questions.values()), tuple(skipped))


def _unread(data: bytes) -> Fault | None:
    for name, pattern in _UNREAD.items():
        if re.search(pattern, data[:4000]):
            advice = "unread_json" if "JSON" in name else "unread"
            return Fault(cause(advice, format=verbatim(name)))
    return None


def _tables(sheets: Sequence[Sheet], headed: list[list[Table]]) -> list[Table]:
    """Beside other sheets, one with neither a header nor question marks holds notes."""
    found = [
        table
        for sheet, tables in zip(sheets, headed, strict=True)
        for table in tables or filter(None, [bare_table(sheet)])
    ]
    if not found:
        raise Fault(cause("header"), at_line(1))
    return [table for table in found if table.header or has_questions(table)] or found


def _layout(table: Table, columns: Columns | None) -> Layout:
    if not columns:
        return work_out(table)
    if set(columns) == {"skip"} or is_complete(columns[: table.width]):
        return Layout([Reading(table, columns)])
    return Layout([], cause("which_columns"))


def _doubted(found: Survey) -> Table:
    return next(table for table, layout in found.tables if layout.doubt)


def _rows_in(language: Language, reading: Reading) -> list[Row]:
    """Of a table in several languages, the rows in the box's, or else in English."""
    rows = reading.table.rows
    codes = [reading.text(row, "language").lower() for row in rows]
    present = list(dict.fromkeys(filter(LANGUAGE_CODE.fullmatch, codes)))
    if len(present) < 2:
        return rows
    kept = next(code for code in (language, FALLBACK, *present) if code in present)
    pairs = zip(rows, codes, strict=True)
    return [row for row, code in pairs if code == kept or code not in present]


def _limited(entries: Iterable[Entry]) -> list[Entry]:
    listed = list(islice(entries, MAX_QUESTIONS + 1))
    if len(listed) > MAX_QUESTIONS:
        raise Fault(TOO_MANY)
    return listed


def _not_empty(bank: Bank) -> Bank:
    if bank.questions:
        return bank
    if not bank.skipped:
        raise Fault(cause("no_questions"))
    place, why = bank.skipped[0]
    english = f"{why.english} (no question in this file can be asked)"
    raise Fault(Cause(english, line("bank.all_skipped", cause=why.phrase)), place)
