"""Ogg files that come out the same, byte for byte, each time that they are made."""

import io
import struct
import zlib
from collections.abc import Iterator
from typing import Literal

import numpy as np
import soundfile
from numpy.typing import ArrayLike

HEADER = struct.Struct("<4sBBqIII")  # mark, version, flags, position, serial, number, checksum
BLOCK_SECONDS = 20  # libvorbis overflows its stack on a minute at once
NO_TAGS = b"OpusTags" + bytes(8)
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


def encode(
    samples: ArrayLike, rate: int, codec: Literal["VORBIS", "OPUS"], compression: float
) -> bytes:
    data = io.BytesIO()
    wave, block = np.asarray(samples), BLOCK_SECONDS * rate
    with soundfile.SoundFile(
        data, "w", rate, 1, codec, format="OGG", compression_level=compression
    ) as file:
        for start in range(0, len(wave), block):
            file.write(wave[start : start + block])
    return b"".join(_plain_pages(data.getvalue()))


def _plain_pages(data: bytes) -> Iterator[bytes]:
    """The same pages without libsndfile's random serial number, or its 700 bytes of padding."""
    while data:
        mark, version, flags, position, _, number, _ = HEADER.unpack_from(data)
        body_at = HEADER.size + 1 + data[HEADER.size]
        end = body_at + sum(data[HEADER.size + 1 : body_at])
        rest = data[HEADER.size : end]
        if data.startswith(b"OpusTags", body_at):
            rest = bytes([1, len(NO_TAGS)]) + NO_TAGS
        fields = (mark, version, flags, position, 1, number)
        yield HEADER.pack(*fields, _checksum(HEADER.pack(*fields, 0) + rest)) + rest
        data = data[end:]


def _checksum(page: bytes) -> int:
    """Ogg's CRC is zlib's with every bit in the other order, and nothing inverted."""
    crc = zlib.crc32(page.translate(MIRRORED), 0xFFFFFFFF) ^ 0xFFFFFFFF
    return int(f"{crc:032b}"[::-1], 2)
