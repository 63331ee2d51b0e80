"""Each printed page, as the box makes it with its default settings."""

from firmware.builder.printing import print_page
from firmware.builder.printing.pages import game_document
from firmware.modes.dinner.printed import DECK, card_sheets
from firmware.settings.config_file import load_settings


def guide_page(language, paper):
    return print_page("guide", load_settings(), language, paper)


def hoard_page(language, paper):
    return print_page("hoard", load_settings(), language, paper)


def deck_page(cards, language, paper):
    return game_document(DECK, card_sheets(cards, language), language, paper)
