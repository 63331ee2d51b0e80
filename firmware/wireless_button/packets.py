"""The button's side of firmware/inputs/wireless/protocol.py."""

import struct

from signing import SIGNATURE_BYTES, Signer

VERSION = 1
HELLO, POLL, REPORT = 1, 2, 3
MOST_EDGES = 100  # in one report

HEADER_FORMAT = "<BB8s8s"
POLL_FORMAT = "<QIB"
REPORT_FORMAT = "<QIIHII"
EDGE_FORMAT = "<IB"
HEADER_BYTES = struct.calcsize(HEADER_FORMAT)
POLL_BYTES = HEADER_BYTES + struct.calcsize(POLL_FORMAT) + SIGNATURE_BYTES


class Poll:
    def __init__(self, packet: bytes, arrived_ticks: int) -> None:
        self.number, self.acked, self.lamp = struct.unpack_from(POLL_FORMAT, packet, HEADER_BYTES)
        self.arrived_ticks = arrived_ticks


class Packets:
    """Those of one link."""

    def __init__(self, button_id: bytes, nonce: bytes, signer: Signer) -> None:
        self._signer = signer
        self._poll_header = struct.pack(HEADER_FORMAT, VERSION, POLL, button_id, nonce)
        self._report_header = struct.pack(HEADER_FORMAT, VERSION, REPORT, button_id, nonce)
        self.hello = signer.signed(struct.pack(HEADER_FORMAT, VERSION, HELLO, button_id, nonce))

    def is_poll(self, packet: bytes) -> bool:
        return (
            len(packet) == POLL_BYTES
            and packet.startswith(self._poll_header)
            and self._signer.is_signed(packet)
        )

    def report(
        self, poll: Poll, sent_ticks: int, millivolts: int, total: int, edges: list[tuple[int, int]]
    ) -> bytes:
        """`edges` begin with the first that the poll did not acknowledge."""
        fields = poll.number, poll.arrived_ticks, sent_ticks, millivolts, total, poll.acked
        parts = [self._report_header, struct.pack(REPORT_FORMAT, *fields)]
        parts += [struct.pack(EDGE_FORMAT, ticks, closed) for ticks, closed in edges]
        return self._signer.signed(b"".join(parts))
