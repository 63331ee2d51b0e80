import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.tables.writing import cell_text, text_cell, write_rows

FORMULAS = ["=1+1", "+33 6", "-1", "@home", "\t=1", "\r=1", " =1", "＝1"]
VALUES = ["1/2", "007", "1e5", ".5", "$3", "(4)", "12:30", "May 5", "déc. 24", "TRUE", "Faux"]


@pytest.mark.parametrize("text", [*FORMULAS, *VALUES, "#N/A", "'tis"])
def test_what_a_spreadsheet_would_alter_is_marked_as_text(text):
    assert text_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Zoé", "counts to 3", "true story", "éclate de rire"])
def test_plain_words_are_left_alone(text):
    assert text_cell(text) == text


@given(st.text("'=a1 \té") | st.text())
def test_the_mark_comes_off_again(text):
    assert cell_text(text_cell(text)) == text


def test_an_apostrophe_typed_before_a_word_is_part_of_it():
    assert cell_text("'tis the season") == "'tis the season"


def test_rows_keep_numbers_as_numbers_and_text_as_text():
    sheet = write_rows([["Zoé", -1, "-1", 0.5, 'a "b", c']])
    assert sheet.decode() == '\ufeff"Zoé",-1,"\'-1",0.5,"a ""b"", c"\r\n'
