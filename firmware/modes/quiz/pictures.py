"""The quiz's own picture on the strip."""

from firmware.model import paint
from firmware.model.scene import SLOW_FRAME_NS, Colour, Drawing, Sand

EMPTIED = 0.15  # of the colour stays, so that the buzzers look open to the end


class OpenBuzzers(Drawing, frozen=True):
    """A full bar that shrinks until the buzzers close."""

    colour: Colour
    time: Sand

    def draw(self, now_ns: int, pixels: int) -> bytearray:
        strip = bytearray(paint.dim(self.colour, EMPTIED)) * pixels
        paint.bar(strip, 0, pixels * paint.sand_left(self.time, now_ns), self.colour)
        return strip

    def moves_at(self, now_ns: int) -> int | None:
        return now_ns + SLOW_FRAME_NS if now_ns < self.time.end_ns else None
