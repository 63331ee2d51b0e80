"""A box in virtual time behind a real web server, so that a test can start at any dream."""

from threading import RLock
from urllib.parse import urlsplit

from firmware.app.bots import Bots
from firmware.model.page import HOST, Name
from firmware.web.server import Web
from tests.firmware.modes.dragon.rounds import play_until, seed_for
from tests.table import Table


class Den:
    def __init__(self, party):
        self.party = party
        self.web = None
        self._turn = RLock()  # between the test and the server

    def start(self, seats, seed=1, name="Guest {}", **settings):
        self.table = table = Table({"web.phones": True}, seed=seed, has_bots=True)
        table.loop.core = Bots(table.box, table.pins, seed=1)
        for seat in seats:
            table.order(Name(seat, name.format(seat)))
        table.start("dragon", seats, **{"hoard": "screen", "scales": 50, **settings})
        self.web = Web(
            table.box.stage.settings, port=0, state_dir=self.party.state_dir, order=self._obey,
            press=None, audible=bool,
        )  # fmt: skip
        self.web.start()
        self.party.port = urlsplit(self.web.url).port
        self.wait(0)

    def search(self, *dreams):
        """Five players, with seat 1 as the lookout. With dreams, it is round 2 on hard."""
        first = 2 if dreams else 1
        seats = sorted(range(1, 6), key=lambda seat: seat != first)
        self.start(seats, seed_for(*dreams), level="hard")
        self.play_until(first, "search")

    def play_until(self, *moment):
        with self._turn:
            play_until(self.table, *moment)
            self.wait(0)

    def act(self, *order):
        with self._turn:
            self.table.act(*order)
            self.wait(0)

    def wait(self, length):
        with self._turn:
            self.table.wait(length)
            self.web.page(self.table.page)

    def phone(self, seat):
        phone = self.party.remote(f"/join#{self.web.invitation().guest_code}")
        phone(f'.chair[value="{seat}"]').press("Enter")
        phone('[data-answer="yes"]').press("Enter")
        phone.until(lambda: f"grant.{seat}" in self.table.offers(HOST))
        self.act(HOST, f"grant.{seat}")
        phone(".bench").wait_for()
        return phone

    def _obey(self, order):
        with self._turn:
            self.table.order(order)
            self.wait(0)


def open_den(party):
    den = Den(party)
    yield den
    if den.web:
        den.web.close()
        den.table.pins.close()


def tile(number):
    return f'[data-tile="{number}"]'


def card(seat, position):
    return f'[data-onto="{seat}"][data-position="{position}"]'


def dig_out(screen, number):
    """Brings a tile to the top, as pushing the others aside would, and says where it is."""
    screen(tile(number)).focus()
    screen.page.keyboard.press("Shift")
    return screen.middle(tile(number))
