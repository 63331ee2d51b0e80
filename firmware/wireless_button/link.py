"""One link to the box: a socket and a nonce, which end together."""

import os
import select
import socket

from clock import ticks
from packets import POLL_BYTES, Packets, Poll
from signing import Signer

NONCE_BYTES = 8


class Link:
    def __init__(self, button_id: bytes, signer: Signer, box: object) -> None:
        self.packets = Packets(button_id, os.urandom(NONCE_BYTES), signer)
        self._box = box  # its port for hellos, and then wherever the first poll came from
        self._last_poll: Poll | None = None
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._waiting = select.poll()
        self._waiting.register(self._socket, select.POLLIN)

    def send(self, packet: bytes) -> None:
        try:
            self._socket.sendto(packet, self._box)
        except OSError:
            pass  # one more lost packet

    def receive(self, wait_ms: int) -> Poll | None:
        """The next packet, if it is a poll of this link that is newer than any before."""
        if not self._waiting.poll(wait_ms):
            return None
        try:
            packet, sender = self._socket.recvfrom(POLL_BYTES + 1)
        except OSError:
            return None
        arrived_ticks = ticks()
        if not self.packets.is_poll(packet):
            return None
        poll, last = Poll(packet, arrived_ticks), self._last_poll
        if last and (poll.number <= last.number or sender != self._box):
            return None
        self._last_poll, self._box = poll, sender
        return poll

    def close(self) -> None:
        self._socket.close()
