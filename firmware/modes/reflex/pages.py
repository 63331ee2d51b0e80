"""What reflex puts on screens."""

from msgspec import structs

from firmware.base.clock import MILLISECOND
from firmware.model.page import SeatView
from firmware.modes.framework.parts import Pages
from firmware.modes.reflex.mode import Reflex


class ReflexPages(Pages[Reflex]):
    def place(self, place: SeatView) -> SeatView:
        best = self.mode.state.best_ns
        role = self.mode.phrase("role_best", n=best // MILLISECOND) if best else None
        return structs.replace(place, role=role)
