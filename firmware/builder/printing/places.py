"""A place card for each seat. It folds in two, and shows its character on both sides."""

from importlib.resources import files
from pathlib import Path

from firmware.base.words import Language, Who, line, written
from firmware.modes.framework.sheets import as_html, cut_out, drawing, phrase
from game.seats import SEATS

CHARACTERS = Path(str(files("firmware"))) / "web/static/characters.svg"


def places_sheet(language: Language) -> str:
    both_sides = [_side(seat, language) * 2 for seat in SEATS]
    [cards] = cut_out("places", both_sides, per_sheet=len(SEATS))
    title, advice = phrase("places", language), phrase("places_note", language)
    return f'{cards}<div class="folding"><h3>{title}</h3><p>{advice}</p></div>'


def _side(seat: int, language: Language) -> str:
    name = as_html(written(Who(seat), language))
    number = as_html(written(line("box.seat", n=seat), language))
    return f'<div class="face">{drawing(f"seat{seat}")}<h3>{name}</h3><small>{number}</small></div>'
