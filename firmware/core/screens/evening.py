"""From the lobby to a game and back, for as long as the box is on."""

import gc
import logging
from collections.abc import Callable, Mapping, Sequence
from random import Random
from uuid import uuid4

import msgspec
from msgspec import structs

from firmware.base.errors import UserError
from firmware.base.names import tidy_name
from firmware.base.refusals import advising_in
from firmware.base.words import Line, line
from firmware.core import seat_claims
from firmware.core.screens.lobby import Lobby
from firmware.core.screens.menu import Menu
from firmware.core.screens.paused import Paused
from firmware.core.screens.playing import Playing
from firmware.core.screens.requests import Go, Request, StartGame
from firmware.core.screens.screen import Context, Screen
from firmware.core.screens.unwired import excuse_unwired
from firmware.core.services import Services
from firmware.core.settings.values import changed
from firmware.model.edges import LID, Button
from firmware.model.guest_list import GuestList
from firmware.model.page import Configure, Free, Name, Sit
from firmware.model.saves import Saved, Setup
from firmware.model.settings import Section
from firmware.modes.framework.game import AnyGame, UnfitKit
from firmware.modes.framework.stage import Stage
from firmware.modes.registry import GAMES
from game import IllegalMove
from game.seats import Seat

log = logging.getLogger(__name__)


class Evening:
    def __init__(
        self,
        stage: Stage,
        services: Services,
        seed: int | None,
        on_table: Callable[[Saved | None], None],
    ) -> None:
        self.stage = stage
        self.services = services
        self.context = Context(stage, services, self._grant)
        self.lobby = Lobby(self.context)
        self.screen: Screen = self.lobby
        self.playing: Playing | None = None
        self._seed = Random().getrandbits(32) if seed is None else seed
        self._on_table = on_table

    @property
    def between_games(self) -> bool:
        return not self.playing or self.playing.mode.over

    def _grant(self, request: Request) -> None:
        """Every way from one screen to another."""
        match request:
            case Go.PAUSE if self.playing:
                self.go_to(paused := Paused(self.context, self.playing))
                paused.open()
            case Go.MENU:
                on_table = self.playing.game.name if self.playing else None
                self.go_to(menu := Menu(self.context, self.screen, on_table))
                menu.open()
            case Go.BACK if self.playing:
                self.go_to(self.playing)
                self.playing.mode.resumed()
            case Go.BACK:
                self.go_to(self.lobby)
            case Go.LOBBY:
                self.leave_game()
            case Go.LEFT_GAME if self.lobby.left_game:
                self.resume(structs.replace(self.lobby.left_game, paused=False))
            case Go.OFF:
                self.switch_off()
            case StartGame(game, seats, changes):
                try:
                    self.start(game, seats, changes)
                except IllegalMove as error:
                    self.stage.refuse(line(f"{game}.refused_{error.reason}"))
            case Configure(key, value):
                self.configure(key, value)

    def go_to(self, screen: Screen) -> None:
        self.screen.timers.freeze()
        self.screen.is_showing = False
        self.screen = screen
        screen.is_showing = True
        screen.timers.thaw()
        if self.playing and not isinstance(screen, Menu):
            self.playing.paused = isinstance(screen, Paused)

    def start(self, game: str, seats: Sequence[Seat], changes: Mapping[str, object] = {}) -> None:
        """Raises IllegalMove if the table does not suit the game."""
        settings = structs.replace(self.stage.settings.games[game], **changes)
        kit = self._kit(GAMES[game], settings)
        kit = GAMES[game].deal(kit, self.services.used.get(game, ()), self._seed)
        setup = Setup(game, tuple(seats), self._seed, msgspec.to_builtins(settings), kit)
        self.begin(Saved(key=uuid4().hex, setup=setup))
        self._seed = Random(self._seed).getrandbits(32)

    def _kit(self, game: AnyGame, settings: Section) -> object:
        """The one that was chosen, or else an excuse and one that ships with the box."""
        if game.needs_voice(settings) and not self.services.says_any_text():
            log.warning("the box cannot read your texts aloud; install SVOX (libttspico-utils)")
            self.stage.say(line(f"{game.name}.no_voice"))
        else:
            try:
                return game.kit(settings)
            except UserError as error:
                log.warning("%s", error)
                self.stage.say(_excuse(game, error, "bad_kit"))
        return game.spare_kit() if game.spare_kit else game.kit(game.settings())

    def warn_of_bad_kits(self) -> None:
        """A bad file is better heard of at power-on than when everyone has sat down."""
        for name, game in GAMES.items():
            try:
                with advising_in(self.stage.settings.box.language):
                    game.kit(self.stage.settings.games[name])
            except UserError as error:
                log.warning("%s", error)
                self.stage.say(_excuse(game, error, "bad_kit_ahead"))

    def begin(self, saved: Saved) -> None:
        for seat in self.stage.guests.joined:
            self.stage.change_guest(seat, joined=False)
        playing, setup = self._lay_out(saved), saved.setup
        self.stage.sound("start")
        self.stage.emit("start", game=setup.game, seats=setup.seats, seed=setup.seed)
        playing.mode.begin()

    def welcome_back(self, guests: GuestList) -> None:
        """The guests of before a restart, as far as this box can still seat them."""
        stage, settings = self.stage, self.stage.settings
        stage.guests = guests
        for guest in guests:
            unseated = guest.seat not in settings.buttons.seat_numbers
            if unseated or (guest.bot and not self.services.has_bots):
                stage.guests = stage.guests.without(guest.seat)
            elif not settings.web.phones:
                stage.change_guest(guest.seat, phone=None)

    def resume(self, saved: Saved) -> None:
        stage = self.stage
        if min(saved.setup.seats) not in stage.settings.buttons.seat_numbers:
            stage.say(*(line("box.unwired", who=stage.who(seat)) for seat in saved.setup.seats))
            return  # nobody could play, so it waits on the disk for its buttons
        for seat in saved.setup.seats + tuple(saved.names):
            if not stage.guests.at(seat).name:
                bot = seat in stage.bots or (seat in saved.bots and self.services.has_bots)
                stage.change_guest(seat, name=saved.names.get(seat, ""), bot=bot)
        playing = self._lay_out(saved)
        stage.say(line("box.resumed"))
        excuse_unwired(playing)
        if saved.paused:
            self._grant(Go.PAUSE)
        else:
            playing.recap()

    def obey(self, order: Name | Sit | Free) -> bool:
        """Changes the guest list, unless there is an objection."""
        stage, in_lobby = self.stage, not self.playing
        guests, settings = stage.guests, stage.settings
        match order:
            case Name(seat, name) if not seat_claims.objection_to_name(
                seat, name, guests, settings
            ):
                stage.change_guest(seat, name=tidy_name(name))
            case Sit() if not seat_claims.objection_to_sitting(
                order, guests, settings, in_lobby=in_lobby
            ):
                stage.guests = seat_claims.seated(order, guests)
                if not in_lobby:  # for the next game, if this one has no room
                    stage.change_guest(order.seat, joined=True)
            case Free(seat) if in_lobby:
                stage.guests = guests.without(seat)
            case Free(seat):
                assert self.playing
                self.playing.free(seat)
            case _:
                return False
        return True

    def leave_game(self) -> None:
        assert self.playing
        left = self.playing.save(on_table=False)
        self.lobby.left_game = None if left.over else left
        self._keep_those_present()
        self.stage.speech.drop_all()
        self.playing = None
        self._on_table(None)
        self.go_to(self.lobby)
        self.stage.emit("lobby")
        self.lobby.announce()
        gc.collect()  # while nobody is racing. It also empties the interpreter's free lists

    def switch_off(self) -> None:
        """Never during a game."""
        if self.between_games:
            if self.playing:
                self.leave_game()
            self.go_to(self.lobby)
            self.stage.guests = GuestList()  # the evening is over
            self.lobby.shut_down()

    def warn(self, warning: Line) -> None:
        if self.playing:
            self.stage.speech.mention(warning)
        else:
            self.stage.say(warning)

    def button_failed(self, button: Button) -> None:
        if button == LID:
            self.screen.lid_failed()
        elif self.playing:
            self.playing.buttons.button_failed(button)
        else:  # it could never leave by itself
            self.stage.change_guest(button, joined=False)

    def configure(self, key: str, value: object) -> None:
        try:
            self.stage.settings = changed(self.stage.settings, {key: value})
        except UserError as error:
            log.warning("%s", error)
        else:
            self.services.remember(key, value)

    def summary(self) -> dict[str, object]:
        """The `state` line."""
        if self.playing:
            return {"event": "state", **self.playing.summary()}
        return {"event": "state", "game": None, "seats": self.stage.guests.joined}

    def _keep_those_present(self) -> None:
        """A rematch is for those who were at the table in the end."""
        stage = self.stage
        for guest in stage.guests:
            if guest.freed or guest.seat not in stage.settings.buttons.seat_numbers:
                stage.guests = stage.guests.without(guest.seat)
            elif guest.away or guest.seat in stage.faults:
                stage.change_guest(guest.seat, joined=False, away=False)
        for seat in stage.faults.keys() - {LID, *stage.settings.buttons.seat_numbers}:
            del stage.faults[seat]

    def _lay_out(self, saved: Saved) -> Playing:
        self.stage.silences.start_afresh()
        self.playing = Playing(self.context, saved)
        self.lobby.follow(saved.setup)
        self.lobby.left_game = None
        self.go_to(self.playing)
        self.playing.save()
        self._on_table(saved)
        return self.playing


def _excuse(game: AnyGame, error: UserError, key: str) -> Line:
    return error.excuse if isinstance(error, UnfitKit) else game.excuse(key)
