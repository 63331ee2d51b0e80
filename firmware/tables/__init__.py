"""Tables as spreadsheets and people really write them: CSV, .xlsx and .ods, known by content."""

from firmware.tables.files import open_sheets, read_up_to
from firmware.tables.header import Layout, NoHeader, Record, find_header, read_sheets, records
from firmware.tables.sheet import Limits, Row, Sheet, Unreadable, shown
from firmware.tables.text_sheet import TextSheet, decode
from firmware.tables.vocabulary import Term, resembles_term, spellings, term_for

__all__ = [
    "Layout",
    "Limits",
    "NoHeader",
    "Record",
    "Row",
    "Sheet",
    "Term",
    "TextSheet",
    "Unreadable",
    "decode",
    "find_header",
    "open_sheets",
    "read_sheets",
    "read_up_to",
    "records",
    "resembles_term",
    "shown",
    "spellings",
    "term_for",
]
