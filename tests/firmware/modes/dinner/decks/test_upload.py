"""An upload keeps every row for the editor, however it was typed."""

import pytest

from firmware.modes.dinner.decks import Card
from firmware.modes.dinner.decks.cards import faults
from firmware.modes.dinner.decks.upload import read_upload
from tests.firmware.modes.dinner.decks.test_files import HEADER, ROWS, SAME_AS_CLEAN, sheet
from tests.workbooks import xlsx


def cards(upload):
    def value(row, field, at):
        cell = row.cells.get(at)
        return "" if not cell else cell.colour if field == "colour" else cell.text

    return [
        tuple(value(row, *column) for column in table.columns.items())
        for table in upload.tables
        for row in table.rows
    ]


def read(text):
    return read_upload(text.encode(), "en")


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_a_file_that_the_command_reads_gives_the_same_cards(form):
    upload = read(SAME_AS_CLEAN[form])
    assert cards(upload)[: len(ROWS)] == ROWS
    assert not any(row.doubt for table in upload.tables for row in table.rows)
    assert not upload.tables[-1].guessed


def test_bad_rows_keep_their_text_and_spoil_no_other():
    upload = read(
        'colour,trigger,response\nred,"nods\ntwice",wink\ngreen,waves,bow\nblue,"hums,sing\n'
        "red,yawns\nblue,sighs, loudly,clap\nred,sits,stand\n"
    )
    assert cards(upload) == [
        ("red", "nods twice", "wink"),
        ("", "waves", "bow"),
        ("blue", "hums", "sing"),
        ("red", "yawns", ""),
        ("blue", "sighs", "loudly, clap"),
        ("red", "sits", "stand"),
    ]
    assert [row.place for row in upload.tables[0].rows if row.doubt] == ["Line 5", "Line 7"]
    fields = [fault and fault.field for fault in faults(Card(*each) for each in cards(upload))]
    assert fields == [None, "colour", None, "response", None, None]


@pytest.mark.parametrize("header", [(), ("No", "Trigger", "Answer", "Kind")])
def test_columns_that_no_header_names_are_offered_as_a_guess(header):
    rows = [(n, trigger, response, colour) for n, (colour, trigger, response) in enumerate(ROWS)]
    upload = read(sheet(rows, header, delimiter=";"))
    assert cards(upload) == ROWS
    assert upload.tables[0].guessed


def test_a_second_header_in_another_order_takes_over():
    turned = [row[::-1] for row in (HEADER, *ROWS[5:])]
    assert cards(read(sheet([*ROWS[:5], *turned]))) == ROWS


def test_a_workbook_says_what_was_left_out_and_which_cell_is_unreadable():
    data = xlsx(Notes=[("Shuffle well",)], Cards=[("Ours",), HEADER, ("red", "waves", "#NAME?")])
    upload = read_upload(data, "en")
    assert cards(upload) == [("red", "waves", "")]
    assert "#NAME?" in upload.tables[0].rows[0].cells[2].fault
    assert ["Notes" in note for note in upload.skipped] == [True, False]
