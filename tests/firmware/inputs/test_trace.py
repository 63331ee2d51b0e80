import pytest

from firmware.base.clock import ms
from firmware.base.errors import UserError
from firmware.inputs.trace import Note, play_trace, read_trace
from firmware.model.edges import LID, Edge
from firmware.model.trace import HEADER, Row, row_text
from tests.firmware.presses.bench import Bench, down, press, up

CLEAN = "time_ns,button,level\n1000000000,3,0\n1000040000,box,1\n"
ROWS = [Row(Edge(1_000_000_000, 3, True)), Row(Edge(1_000_040_000, LID, False))]


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "trace.csv").write_bytes(text.encode(encoding))
        return tmp_path / "trace.csv"

    return save


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r").rstrip(),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",0\n", ",0\ntime_ns,button,level\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").upper(),
        "Friday's race,,\n\n" + CLEAN.replace("\n", "\n,,\n"),
        CLEAN.replace("level", "level,remark").replace(",0\n", ',0,"close, very"\n'),
        "Level,Button,Time ns\n0.0,3.0,1000000000\n1,Box,1000040000\n",
    ],
)
def test_a_trace_reads_the_same_however_it_was_saved(saved, text):
    assert list(read_trace(saved(text))) == ROWS


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1000050000,11,0", "button must be a seat from 1 to 10 or box, not '11'"),
        ("1000050000,0,0", "button must be"),
        ("1000050000,3,2", "level must be 0"),
        ("1000050000,3", "level is missing"),
        ("-5,3,0", "time_ns must be a whole number"),
        ("1.5,3,0", "time_ns must be a whole number"),
        ("1.000,3,0", "time_ns must be a whole number"),
        ("9" * 5000 + ",3,0", "time_ns must be a whole number"),
        ("#REF!,3,0", "time_ns must be a whole number"),
        ("1E+09,3,0", "format the column as plain digits"),
        ("1'000'050'000,3,0", "format the column as plain digits"),
        ("100005000,3,0", "900 ms before an earlier row's"),
        ("1,001,001,000,3,0", "level must be"),
        ("x" * 2_000_000, "longer than 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_impossible_row_is_refused_by_line(saved, row, cause):
    with pytest.raises(UserError, match=r"trace\.csv, line 4: ") as refusal:
        list(read_trace(saved(CLEAN + row)))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        ("", "utf-8", "line 1: no header"),
        ("1000000000,3,0\n" * 50, "utf-8", "line 1: no header"),
        (CLEAN, "utf-16", "not UTF-8"),
        ("\n\ntime_ns,button,level,level", "utf-8", "line 3: two columns are named level"),
    ],
    ids=["empty", "headless", "utf-16", "twice"],
)
def test_a_file_that_is_no_trace_says_why(saved, text, encoding, cause):
    with pytest.raises(UserError, match=cause):
        list(read_trace(saved(text, encoding)))


def test_rows_come_as_they_are_read(saved):
    assert next(read_trace(saved(CLEAN + "nonsense\n"))) == ROWS[0]


def test_what_is_written_is_read_back_with_its_notes(saved):
    rows = [Row(Edge(7, LID, True, 3, 2), 0), Row(Edge(9, 10, False), 8)]
    note = '{"a": "b,c"}' + " " * 900_000
    lines = ["#" + note, HEADER, *(row_text(row.edge, row.clock_ns) for row in rows), "#end"]
    assert list(read_trace(saved("\n".join(lines)))) == [Note(1, note), *rows, Note(5, "end")]


def test_a_row_50_ms_out_of_order_still_ranks_right():
    bench = Bench()
    assert play_trace([Row(down(1, 150)), Row(down(9, 100))], bench.loop) == ms(150)
    assert bench.until(200) == [press(9, 100), press(1, 150)]


def test_a_recorded_row_is_fed_as_late_as_the_box_got_it():
    bench = Bench()
    play_trace([Row(down(1, 10), ms(9)), Row(up(1, 14), ms(16))], bench.loop)
    assert bench.until(17) == [press(1, 10)]
