"""Reads a table's rows as questions, once each column has its role."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from string import ascii_lowercase

from firmware.base.languages import LANGUAGES
from firmware.base.text import bare, tidy
from firmware.base.words import Language, line, written
from firmware.modes.quiz.banks.headings import heading, mark_number
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry
from firmware.modes.quiz.banks.table import Table, cell_at
from firmware.tables.sheet import Row, Unreadable, shown

# The right answer is given by its text, by its place (B or 2), or by its index (from 0).
KEYS = ("answer", "place", "index")
# "choices" and "wrongs" hold several in one cell.
ROLES = ("skip", "question", *KEYS, "choice", "choices", "wrong", "wrongs", "language")
LEVELS = ("debutant", "confirme", "expert")  # OpenQuizzDB's

Columns = tuple[str, ...]  # a role for each, from the left

_LABEL = re.compile(r"\(?([A-Ha-h]) ?[.):] *(.+)")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


def is_complete(columns: Columns) -> bool:
    keys = [role for role in columns if role in KEYS]
    has_choices = "choice" in columns or "choices" in columns
    return columns.count("question") == len(keys) == 1 and (has_choices or keys == ["answer"])


class Reading:
    """One way to read a table."""

    def __init__(self, table: Table, columns: Columns) -> None:
        self.table = table
        self.columns = columns[: table.width] + ("skip",) * (table.width - len(columns))
        self.key = next((role for role in columns if role in KEYS), "answer")
        order = sorted(range(table.width), key=lambda at: table.headings[at].number)
        self._at = {role: [at for at in order if self.columns[at] == role] for role in ROLES}
        self._read = [at for at, role in enumerate(self.columns) if role != "skip"]
        lists = self._at["choices"] + self._at["wrongs"]
        self._separators = {at: _list_separator(table, at) for at in lists}
        self._truths = _truths_by_initial(table, self._at["answer"])
        self._level = None if table.header else level_column(table)

    def entries(self, rows: list[Row]) -> Iterator[Entry]:
        for row in rows:
            if any(cell_at(row.cells, at).strip() for at in self._read):
                yield self._entry(row)

    def pointed_to(self, row: Row) -> set[int]:
        """The choices that the row's key names, counted from 0."""
        key, choices = self.text(row, self.key), self._choices(row)
        if self.key == "answer":
            return _equal_to(key, choices)
        places = _places(key, choices, first=0 if self.key == "index" else 1)
        return places if places <= {at for at, text in enumerate(choices) if text} else set()

    def text(self, row: Row, role: str) -> str:
        return "".join(self._texts(row, role))

    def _entry(self, row: Row) -> Entry:
        for at in self._read:
            if isinstance(cell := cell_at(row.cells, at), Unreadable):
                return Skipped(row.place, cell.cause)
        if self._is_shifted(row):
            return Skipped(row.place, cause("shifted"))
        question, key = self.text(row, "question"), self.text(row, self.key)
        if row is self.table.start and self._is_a_heading(question):
            return Skipped(row.place, cause("heading"))
        wrong = self._texts(row, "wrong") + self._listed(row, "wrongs")
        choices = self._choices(row)
        is_a_mark = self.key != "answer" and _places(key, choices, first=1)
        if not (key and question) or not (any(choices) or is_a_mark):
            key = self._truths.get(key.upper(), key)
            return entry(row.place, question, key, wrong if any(wrong) else _opposite(key))
        right = self.pointed_to(row) or (set() if is_a_mark else _equal_to(key, choices))
        if len(right) != 1:
            return Skipped(row.place, cause("several_right" if right else "no_such_choice"))
        choices = _unlabelled(choices)
        answer = choices.pop(right.pop())
        return entry(row.place, question, answer, choices + wrong)

    def _texts(self, row: Row, role: str) -> list[str]:
        return [shown(cell_at(row.cells, at), self.table.language) for at in self._at[role]]

    def _listed(self, row: Row, role: str) -> list[str]:
        cells = ((cell_at(row.cells, at), self._separators[at]) for at in self._at[role])
        return [tidy(text) for cell, separator in cells for text in _split(cell, separator)]

    def _choices(self, row: Row) -> list[str]:
        return self._texts(row, "choice") + self._listed(row, "choices")

    def _is_shifted(self, row: Row) -> bool:
        """A separator inside a text moves the cells, and another would pass for the answer."""
        if self._level is not None:
            levels = [at for at, cell in enumerate(row.cells) if bare(cell) in LEVELS]
            return self._level not in levels if levels else len(row.cells) <= self._level
        if self.table.header:
            return bool(row.separator) and any(map(tidy, row.cells[len(self.table.header.cells) :]))
        beyond = (at for at in self.table.strays if at > self._read[-1])
        return any(cell_at(row.cells, at).strip() for at in beyond)

    def _is_a_heading(self, question: str) -> bool:
        """A title, or a header whose words are unknown: it is not like what follows."""
        others = self.table.samples[self._at["question"][0]][1:]
        if heading(question).meaning == "question":
            return True
        if question.isalpha():
            return 2 * sum(" " in text for text in others) > len(others)
        is_short = len(question.split()) <= 3 and question[-1:].isalnum()
        return is_short and len(others) > 1 and all(text.endswith("?") for text in others)


def level_column(table: Table) -> int | None:
    counts = [sum(bare(text) in LEVELS for text in texts) for texts in table.samples]
    return counts.index(max(counts)) if 2 * max(counts) >= len(table.samples[0]) else None


def _equal_to(key: str, choices: list[str]) -> set[int]:
    """Case matters only where it tells two choices apart."""
    for texts in (choices, _unlabelled(choices)):
        if key and key in texts:
            return {texts.index(key)}
    folded = [text.casefold() for text in _unlabelled(choices)]
    return {at for at, text in enumerate(folded) if key and text == key.casefold()}


def _places(key: str, choices: list[str], first: int) -> set[int]:
    """From "2", "B", "Option B" or "B) Paris". "1,3" names two, and so does a French "1.3"."""
    if first and (label := _LABEL.fullmatch(key)):
        place = mark_number(label[1]) - 1
        if label[2] == cell_at(_unlabelled(choices), place):
            return {place}
    marks = re.findall(r"[^\s,.;/&+()]+", re.sub(r"[.,]0$", "", key[:100]))
    if all(re.fullmatch("[0-9]+|[A-Ha-h]" if first else "[0-9]+", mark) for mark in marks):
        return {mark_number(mark) - first for mark in marks}
    named = heading(key)
    return {named.number - 1} if first and named.meaning == "choice" and named.number else set()


def _unlabelled(choices: list[str]) -> list[str]:
    """Without "A)", "B)" and so on, if each has its own."""
    labels = [_LABEL.fullmatch(text) for text in choices]
    letters = "".join(label[1].lower() for label in labels if label)
    if 1 < len(letters) == sum(map(bool, choices)) and ascii_lowercase.startswith(letters):
        return [label[2] if label else "" for label in labels]
    return list(choices)


def _truths(language: Language) -> list[str]:
    return [written(line(f"file.{truth}"), language).upper() for truth in ("true", "false")]


def _truths_by_initial(table: Table, columns: list[int]) -> dict[str, str]:
    """For a column of answers that holds nothing but T and F, or V and F."""
    answers = {text.upper() for at in columns for text in table.samples[at] if text}
    for language in LANGUAGES:
        truths = {truth[0]: truth.title() for truth in _truths(language)}
        if answers == truths.keys():
            return truths
    return {}


def _opposite(answer: str) -> list[str]:
    """True or false needs no column of wrong answers."""
    if len(answer) > len("false"):
        return []
    for language in LANGUAGES:
        pair = _truths(language)
        if answer.upper() in pair:
            other = pair[1 - pair.index(answer.upper())]
            return [
                other if answer.isupper() else other.title() if answer.istitle() else other.lower()
            ]
    return []


def _list_separator(table: Table, column: int) -> str:
    cells = [cell for row in table.rows if (cell := cell_at(row.cells, column).strip())]
    common = (mark for mark in "\n|;,/" if 2 * sum(mark in cell for cell in cells) >= len(cells))
    return next(common, "|")


def _split(cell: str, separator: str) -> list[str]:
    """Programs write a list in JSON, or as Python prints it."""
    cell = cell.strip()[:5000]
    if cell.startswith(("[", "{")):
        with suppress(ValueError, RecursionError):
            listed = json.loads(cell, parse_int=str, parse_float=str)
            return list(map(str, listed.values() if isinstance(listed, dict) else listed))
        if cell.startswith(("['", '["')):
            return [single or double for single, double in _QUOTED.findall(cell)]
    return cell.split(separator) if cell else []
