"""Dragon tables that are set just so."""

from dataclasses import replace

from game import dragon
from game.dragon import ConfirmCheck, Draw, EndSearch, Insert, Mistake, StartSearch


class Den:
    """A game whose dreams can be stacked, and whose friezes can be spelt in letters."""

    def __init__(self, seats=(1, 2, 3), on_top=(), **options):
        state = dragon.setup(seats, dragon.Options(**options))
        rest = (card for card in state.dreams if card not in on_top)
        self.state = replace(state, dreams=(*on_top, *rest))

    def play(self, *moves):
        for move in moves:
            self.state, happened = dragon.apply(self.state, move)
        return happened

    def view(self, seat=None):
        return dragon.view(self.state, seat)

    def frieze(self, seat):
        return self.state.chair(seat).frieze

    def finish_round(self, mistakes=()):
        """Returns the last events. On screen, every tile is found unless a dream is in the way."""
        self.play(StartSearch())
        if self.state.options.hoard == "screen":
            self.find_everything()
        happened = self.play(EndSearch(), *map(Mistake, mistakes), ConfirmCheck())
        if self.state.phase == "insert":
            happened = self.play(*(Insert(seat, 0) for seat in self.state.seats))
        return happened

    def find_everything(self):
        for seat in self.state.seats:
            for position, tile in enumerate(self.frieze(seat)):
                self.play(dragon.Place(self.state.searchers[0], tile, seat, position))

    def lay(self, friezes, pile=""):
        chairs = (replace(c, frieze=tuple(friezes[c.seat])) for c in self.state.chairs)
        self.state = replace(self.state, chairs=tuple(chairs), pile=tuple(pile))

    @property
    def spelt(self):
        return {seat: "".join(self.frieze(seat)) for seat in self.state.seats}


def draw(card):
    return Draw("dream" if card in dragon.DREAMS else "nightmare")


def searching_under(card, seats=(1, 2, 3), **options):
    """Round 2 has begun under this card. Of seats 1 to 3, the lookout is now 3."""
    den = Den(seats, on_top=[card], **options)
    den.finish_round()
    den.play(draw(card), StartSearch())
    return den
