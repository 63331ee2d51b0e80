"""A real box on mock pins, in virtual time, with guests who press bouncy buttons."""

from random import Random

from firmware.audio.lengths import estimated_seconds
from firmware.base.clock import ms, seconds
from firmware.base.words import written
from firmware.core.box import Box
from firmware.core.power_on import take_up_evening
from firmware.core.world import Machine
from firmware.inputs.loop import VirtualLoop
from firmware.inputs.mock import MockButtons
from firmware.model.edges import LID, Edge
from firmware.model.inputs import Inputs
from firmware.model.page import Act
from firmware.modes.registry import GAMES
from firmware.presses.bounce import bouncy
from firmware.settings.values import build, dotted
from firmware.storage.preferences import Preferences
from firmware.storage.writer import Writer

TAP = ms(80)


def _words(show):
    return " ".join(written(said, show.language) for said in show.speech)


class Table:
    def __init__(self, config=None, store=None, seed=1, newcomers=False, **machine):
        """Only newcomers get a game's lesson when they start it from the lobby."""
        settings = build(config or {})
        self.pins = MockButtons(settings.buttons)
        self.shows, self.pages = [], []
        self.box = Box(
            settings,
            Inputs.of(self.pins),
            [self.shows.append],
            store,
            seed=seed,
            measure=estimated_seconds,
            machine=Machine(**machine),
        )
        if not newcomers:
            self.box.evening.lobby.known.update(GAMES)
        self.box.announcer.on_page = self.pages.append
        self.refusals = []
        self.box.announcer.on_refusal = self._refused
        self.loop = VirtualLoop(self.box, self.pins)
        self._rng = Random(seed)
        self.wait(0.01)

    def _refused(self, order, reason):
        self.refusals.append((getattr(order, "action", None), reason.key))

    # Doing

    def start(self, game, seats, **settings):
        self.box.evening.start(game, seats, settings)
        self.box.refresh()
        self.wait(0.01)
        self.opening = self.listen()

    def wait(self, length):
        self.loop.run_until(self.now + seconds(length))

    def move(self, *changes):
        """Each change is (nanoseconds from now, button, closed)."""
        edges = [
            edge
            for after, button, closed in changes
            for edge in bouncy(button, closed, self.now + 1 + after, self._rng)
        ]
        for edge in sorted(edges, key=lambda edge: edge.time_ns):
            self.loop.run_until(edge.time_ns - 1)
            self.pins.set(edge.button, edge.closed, edge.time_ns)
        self.wait(0.04)

    def slap(self, *seats, apart=ms(40)):
        downs = [(place * apart, seat, True) for place, seat in enumerate(seats)]
        self.move(*downs, *((after + TAP, seat, False) for after, seat, _ in downs))

    def tap(self, button, times=1):
        """Taps, and waits for the box to have counted."""
        quiet = max(1, self.box.evening.screen.controls(button).count_seconds)
        for _ in range(times):
            self.slap(button)
            self.wait(0.08)
        self.wait(quiet)

    def listen(self):
        """Waits until the box has said all that it has to say, and returns what that was."""
        first = next(n for n in reversed(range(len(self.shows))) if self.shows[n].speech)
        speech = self.box.stage.speech
        while speech.waiting or self.now <= speech.end_ns:
            self.wait(0.1)
        return " ".join(_words(show) for show in self.shows[first:] if show.speech)

    def down(self, button):
        self.move((0, button, True))

    def up(self, button):
        self.move((0, button, False))

    def hold(self, button, length=1.6):
        self.move((0, button, True), (seconds(length), button, False))

    def scratch(self, button):
        """A slap on a worn switch, which never settles."""
        for count in range(30):
            self.wait(0.003)
            self.pins.set(button, count % 2 == 0, self.now)
        self.wait(0.1)

    def overflow(self, seat):
        """What the kernel delivers of a seat's press, when those just before it were dropped."""
        self.loop.feed(
            [Edge(self.now + 1, seat, True, 1, 1), Edge(self.now + 2, seat, False, 2, 2)]
        )
        self.wait(0.1)
        press = Edge(self.now + 1, seat, True, 9, 5), Edge(self.now + TAP, seat, False, 10, 6)
        self.loop.feed(press)
        self.wait(0.2)

    def win_blue(self, seat):
        self.listen()
        self.slap(seat)
        self.tap(self.state.master)

    def undo(self):
        self.tap(LID, times=2)

    def redo(self):
        self.tap(LID, times=3)

    def order(self, order):
        self.box.order(order)
        self.wait(0.01)

    def act(self, by, action, *numbers):
        assert action in self.offers(by)
        self.order(Act(by, action, numbers))

    # Looking and listening

    @property
    def now(self):
        return self.loop.now

    @property
    def state(self):
        return self.box.evening.playing.mode.state

    @property
    def scores(self):
        return self.state.scores

    @property
    def scene(self):
        return self.shows[-1].scene

    @property
    def page(self):
        return self.pages[-1]

    @property
    def screen(self):
        return self.page.table.screen

    @property
    def said(self):
        """The last thing that the box said."""
        return _words(next(show for show in reversed(self.shows) if show.speech))

    @property
    def sounds(self):
        return [sound for show in self.shows for sound in show.sounds]

    def events(self, kind):
        return [event for show in self.shows for event in show.events if event["event"] == kind]

    def offers(self, by):
        return [offer.action for offer in self.page.hands[by].offers]


class SavingTable(Table):
    """A table that is plugged in with a state directory, and takes up what it finds there."""

    def __init__(self, state_dir, config=None, seed=1, newcomers=False):
        preferences = Preferences(state_dir, build(config or {}))
        self.writer = Writer(state_dir, preferences, self._trouble, in_background=False)
        super().__init__(dotted(preferences.applied()), self.writer.store(), seed, newcomers)
        take_up_evening(self.box, self.writer.recall(), self.writer.give_up_game)
        self.box.refresh()
        self.wait(0.01)

    def _trouble(self, part, broken):
        self.box.trouble(part, broken)

    def switch_off(self):
        self.box.close()
        self.writer.close()
        self.pins.close()
