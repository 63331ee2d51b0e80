"""HMAC-SHA256 (RFC 2104), which MicroPython does not ship."""

from hashlib import sha256

BLOCK_BYTES = 64
SIGNATURE_BYTES = 16


class Signer:
    def __init__(self, key: bytes) -> None:
        block = key + bytes(BLOCK_BYTES - len(key))
        self._inner = bytes(byte ^ 0x36 for byte in block)
        self._outer = bytes(byte ^ 0x5C for byte in block)

    def signed(self, body: bytes) -> bytes:
        return body + self._signature(body)

    def is_signed(self, packet: bytes) -> bool:
        """Takes as long for a near miss as for any other."""
        right, given = self._signature(packet[:-SIGNATURE_BYTES]), packet[-SIGNATURE_BYTES:]
        difference = 0
        for index in range(SIGNATURE_BYTES):
            difference |= right[index] ^ given[index]
        return not difference

    def _signature(self, body: bytes) -> bytes:
        inner = sha256(self._inner + body).digest()
        return sha256(self._outer + inner).digest()[:SIGNATURE_BYTES]
