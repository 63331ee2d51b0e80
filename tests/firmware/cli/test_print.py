from pathlib import Path

import pytest
from click.testing import CliRunner

from firmware.cli import main
from firmware.modes.dinner.decks import builtin_deck, write_deck
from tests.firmware.builder.printing.rig import deck_page, guide_page, hoard_page

CLASSIC = builtin_deck("classic", "en")


@pytest.fixture(autouse=True)
def _in_a_family_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ours.csv").write_bytes(write_deck(CLASSIC[10:]))
    Path("ours.toml").write_text('[box]\nlanguage = "fr"\n[dinner]\ndeck = "ours.csv"')
    Path("own.toml").write_text('[dinner]\ndeck = "own"')


def dodobox_print(arguments):
    return CliRunner().invoke(main, ["print", *arguments.split()])


PAGES = {
    "hoard": lambda: hoard_page("en", "a4"),
    "guide --paper Letter --language fr": lambda: guide_page("fr", "letter"),
    "deck": lambda: deck_page(CLASSIC, "en", "a4"),
    "deck --deck Young": lambda: deck_page(builtin_deck("young", "en"), "en", "a4"),
    "deck --deck ours.csv": lambda: deck_page(CLASSIC[10:], "en", "a4"),
    "deck --config ours.toml": lambda: deck_page(CLASSIC[10:], "fr", "a4"),
}


@pytest.mark.parametrize("arguments", PAGES)
def test_it_writes_the_page_that_was_asked_for(arguments):
    assert dodobox_print(f"{arguments} -o page.html").exit_code == 0
    assert Path("page.html").read_text("utf-8") == PAGES[arguments]()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("guide -o guide.pdf", "the page is HTML"),
        ("deck -o ours.csv --force", "the page is HTML"),
        ("hoard -o hoard.DOCX", "the page is HTML"),
        ("deck -o kept.html", "already exists"),
        ("deck --deck lost.csv -o page.html", "lost.csv: No such file"),
        ("deck --config own.toml -o page.html", "name a deck with --deck"),
        ("hoard --deck young -o page.html", '--deck goes with "print deck"'),
    ],
)
def test_a_refusal_names_the_cause_and_touches_no_file(arguments, cause):
    Path("kept.html").write_text("ours")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    result = dodobox_print(arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert {file: file.read_bytes() for file in Path().iterdir()} == before
