"""Banks that are tables: our own, Kahoot's, and OpenQuizzDB's, which has no header."""

import re
from collections.abc import Iterator
from itertools import chain, takewhile

from firmware.base.languages import FALLBACK
from firmware.base.refusals import Fault, verbatim
from firmware.modes.quiz.banks.open_quizz import is_open_quizz, open_quizz_entries
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry
from firmware.tables.header import Layout, NoHeader, Record, find_header, records
from firmware.tables.sheet import Row, Sheet
from firmware.tables.vocabulary import Term, resembles_term, term_for

CHOICE = "choice"  # "Answer 1", as Kahoot has it. The answer's column then points to one
COLUMNS = ("question", "answer", "wrong", CHOICE)

_REMARK = re.compile(r"\s[-–—]\s|\(|\bmax\b", re.IGNORECASE)  # "Question - max 120 characters"
_NUMBER = re.compile(r"(?:n°\s*)?([0-9]{1,3})\W*$|\s([a-z])$", re.IGNORECASE)  # "Wrong 1", "Faux B"
_LETTER = re.compile(r"([a-f])[.)]?", re.IGNORECASE)  # a choice with no other name


def _column_named(cell: str) -> Term | None:
    """A numbered column means, say, "wrong 2": its place in the row does not count."""
    name = _REMARK.split(cell.replace("_", " ").strip()[:100])[0].strip()
    if letter := _LETTER.fullmatch(name):
        return Term(f"{CHOICE} {_number(letter[1])}", FALLBACK)
    numbered = _NUMBER.search(name)
    term = term_for(_NUMBER.sub("", name), "bank", COLUMNS)
    if not (term and numbered):
        return term
    kind = {"answer": CHOICE, CHOICE: CHOICE, "wrong": "wrong"}.get(term.meaning)
    return Term(f"{kind} {_number(numbered[1] or numbered[2])}", term.language) if kind else None


_LAYOUT = Layout(("question", "answer"), _column_named, cause("header"))


def sheet_entries(sheet: Sheet) -> Iterator[Entry]:
    # An OpenQuizzDB row may well have "Question" and "Réponse" among its answers.
    above: Iterator[Row] = takewhile(lambda row: not is_open_quizz(row), sheet.first_rows())
    try:
        header = find_header(above, _LAYOUT)
    except NoHeader:
        if sample := next(filter(is_open_quizz, sheet.first_rows()), None):
            return open_quizz_entries(sheet, sample.separator)
        raise
    _refuse_misspelt(header.row, header.columns)
    return map(_entry, records(sheet, header, _LAYOUT))


def _refuse_misspelt(header: Row, columns: list[str | None]) -> None:
    """Unknown columns hold the host's notes, but to pass over "Worng 2" would lose a choice."""
    for cell, column in zip(header.cells, columns, strict=False):
        name = cell.strip()[:100]
        if column or not _NUMBER.search(name):
            continue
        if resembles_term(_NUMBER.sub("", name), "bank", ("answer", "wrong", CHOICE)):
            raise Fault(cause("misspelt", name=verbatim(name)), header.place)


def _entry(record: Record) -> Entry:
    if record.fault:
        return Skipped(record.place, record.fault)
    (question,), (answer,) = record.texts["question"], record.texts["answer"]
    choices = _numbered(record, CHOICE)
    if len(choices) < 2:
        wrong = chain(record.texts.get("wrong", ()), *_numbered(record, "wrong").values())
        return entry(record.place, question, answer, wrong)
    right = _right_numbers(answer)
    if len(right) > 1:
        return Skipped(record.place, cause("several_right"))
    if not right:
        return Skipped(record.place, cause("no_answer"))
    match choices.pop(right.pop(), None):
        case [text] if text:
            return entry(record.place, question, text, chain(*choices.values()))
    return Skipped(record.place, cause("no_such_choice"))


def _numbered(record: Record, kind: str) -> dict[int, list[str]]:
    """The cells under "wrong 1", "wrong 2" and so on, in that order."""
    columns = (column for column in record.texts if column.startswith(f"{kind} "))
    return dict(sorted((int(column.split()[1]), record.texts[column]) for column in columns))


def _right_numbers(key: str) -> set[int]:
    """A French spreadsheet stores "1,3" as a number, so "1.3" names two answers as well."""
    marks = re.findall(r"[^\s,.;/&+]+", re.sub(r"[.,]0$", "", key[:100]))
    if all(re.fullmatch(r"[0-9]+|[A-Za-z]", mark) for mark in marks):
        return set(map(_number, marks))
    return {-1}


def _number(mark: str) -> int:
    """2, for "2" or "B"."""
    return int(mark) if mark.isdecimal() else ord(mark.lower()[0]) - ord("a") + 1
