"""Pages to print: each is one HTML file that needs nothing else, measured in millimetres."""

from firmware.printing.deck import deck_page
from firmware.printing.guide import guide_page
from firmware.printing.hoard import hoard_page
from firmware.printing.sheets import PAPERS, Paper

__all__ = ["PAPERS", "Paper", "deck_page", "guide_page", "hoard_page"]
