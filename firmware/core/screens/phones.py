"""Phones that take seats: at once in the lobby, and only once confirmed in a game."""

from firmware.base.words import Line, line
from firmware.core.screens.screen import Screen
from firmware.model.guest_list import GuestList
from firmware.model.page import Sit
from firmware.modes.framework.stage import Stage


def claim(sit: Sit, screen: Screen) -> Line | None:
    """One phone at a time waits for a seat, so that a confirmation cannot go to another."""
    claims = screen.claims
    if sit.seat in claims:
        return None if claims[sit.seat].phone == sit.phone else line("lobby.already_claimed")
    withdraw(sit.phone, screen)
    claims[sit.seat] = sit
    screen.claimed(sit.seat)
    return None


def withdraw(phone: str, screen: Screen) -> None:
    for seat in [seat for seat, sit in screen.claims.items() if sit.phone == phone]:
        del screen.claims[seat]


def tell_of_phone(sit: Sit, screen: Screen) -> None:
    """In play it waits until the box speaks anyway, whether or not a race is on."""
    stage = screen.stage
    news = line("lobby.has_a_phone", who=stage.who(sit.seat))
    if screen.in_play:
        stage.speech.mention(news)
    else:
        stage.reply(news)


def unseat_new_phones(stage: Stage, players: list[int], before: GuestList) -> list[int]:
    """Anyone may take a seat in the lobby, but not its cards in a game that was left."""
    new = [
        seat for seat in players if stage.guests.at(seat).phone not in (None, before.at(seat).phone)
    ]
    for seat in new:
        stage.change_guest(seat, phone=None)
    return new
