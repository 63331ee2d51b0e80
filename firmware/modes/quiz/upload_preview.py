"""What the box made of an uploaded file, for the host to check before it is kept."""

from collections.abc import Sequence

from msgspec import Struct

from firmware.base.text import tidy
from firmware.base.words import Language, written
from firmware.modes.quiz.banks.doubts import examples
from firmware.modes.quiz.banks.files import gathered, survey
from firmware.modes.quiz.banks.layout import Layout
from firmware.modes.quiz.banks.question import Question
from firmware.modes.quiz.banks.rows import Columns
from firmware.modes.quiz.banks.table import Table, cell_at
from firmware.modes.quiz.shelf import MOST_REASONS

FIRST_QUESTIONS = 3
LONGEST_CELL = 60


class Offer(Struct, frozen=True):
    columns: Columns
    questions: list[Question]


class ShownTable(Struct, frozen=True):
    sheet: str
    headings: list[str]
    cells: list[str]  # the first text of each column
    columns: Columns
    doubt: str | None
    offers: list[Offer]


class Preview(Struct, frozen=True):
    tables: list[ShownTable]
    first: tuple[Question, ...]
    questions: int
    repeated: int
    skipped: int
    reasons: list[str]


def preview(data: bytes, language: Language, chosen: Sequence[Columns]) -> Preview:
    entries, tables = survey(data, language, chosen)
    questions, skipped = gathered(entries)
    return Preview(
        [_shown(table, layout, language) for table, layout in tables],
        questions[:FIRST_QUESTIONS],
        questions=len(questions),
        repeated=len(entries) - len(questions) - len(skipped),
        skipped=len(skipped),
        reasons=[written(each.phrase, language) for each in skipped[:MOST_REASONS]],
    )


def _shown(table: Table, layout: Layout, language: Language) -> ShownTable:
    names = table.header.cells if table.header else []
    offered = layout.readings if layout.doubt else []
    pairs = zip(offered, examples(offered), strict=True)
    return ShownTable(
        table.start.sheet,
        [tidy(cell_at(names, at))[:LONGEST_CELL] for at in range(table.width)],
        [next(filter(None, texts), "")[:LONGEST_CELL] for texts in table.samples],
        layout.readings[0].columns if layout.readings else ("skip",) * table.width,
        written(layout.doubt.phrase, language) if layout.doubt else None,
        [Offer(reading.columns, questions) for reading, questions in pairs],
    )
