"""A button's life: join the network, greet the box, answer it until it falls silent, and again."""

import time

from battery import Battery
from clock import Timer, ticks
from link import Link
from machine import Pin
from packets import MOST_EDGES, Poll
from settings import Settings
from signing import Signer
from switch import Switch
from wifi import WiFi

SWITCH_GPIO = 15
LAMP_GPIO = 14

HELLO_MS = 250
REJOIN_AFTER_MS = 30_000  # with no answer: the radio may only believe that it is joined
LOST_AFTER_MS = 3700  # as at the box: a stall of 3 s, and the pauses between polls around it
RESEND_MS = 30
LOOK_MS = 2  # for new edges, as an interrupt does not end the wait for a packet
AFTER_ERROR_MS = 500


class Button:
    def __init__(self, settings: Settings) -> None:
        self._id = settings.id
        self._signer = Signer(settings.key)
        self._switch = Switch(SWITCH_GPIO)
        self._lamp = Pin(LAMP_GPIO, Pin.OUT, value=0)
        self._battery = Battery()
        self._wifi = WiFi(settings)

    def run(self) -> None:
        while True:
            try:
                self._link_once()
            except (OSError, OverflowError) as error:
                print(f"no link: {error}")
                time.sleep_ms(AFTER_ERROR_MS)

    def _link_once(self) -> None:
        self._wifi.join()
        self._wifi.doze()
        self._battery.measure()
        link = Link(self._id, self._signer, self._wifi.find_box())
        try:
            poll = self._greet(link)
            if poll:
                self._switch.forget()
                self._wifi.stay_awake()
                self._answer(link, poll)
            else:
                self._wifi.leave()
        finally:
            self._lamp.value(0)
            link.close()

    def _greet(self, link: Link) -> Poll | None:
        patience = Timer(REJOIN_AFTER_MS)
        while self._wifi.is_joined() and not patience.is_over():
            link.send(link.packets.hello)
            pause = Timer(HELLO_MS)
            while not pause.is_over():
                if poll := link.receive(HELLO_MS):
                    return poll
        return None

    def _answer(self, link: Link, poll: Poll) -> None:
        patience, resend = Timer(LOST_AFTER_MS), Timer(RESEND_MS)
        is_answered, reported = False, 0
        while not patience.is_over():
            self._lamp.value(poll.lamp)
            has_news = self._switch.total > reported
            if not is_answered or has_news or (reported > poll.acked and resend.is_over()):
                is_answered, reported = True, self._report(link, poll)
                resend.restart()
            self._battery.measure_if_due()
            if newer := link.receive(LOOK_MS):
                poll, is_answered = newer, False
                patience.restart()

    def _report(self, link: Link, poll: Poll) -> int:
        """Returns how many edges it told of."""
        sent_ticks = ticks()  # first, so that every edge stamped before it is in the total
        total = self._switch.total
        edges = self._switch.edges(poll.acked, min(total, poll.acked + MOST_EDGES))
        link.send(link.packets.report(poll, sent_ticks, self._battery.millivolts, total, edges))
        return total
