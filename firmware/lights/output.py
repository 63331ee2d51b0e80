"""The lights as an output of the box: a thread that draws while the picture moves."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Event, Thread
from typing import Generic, Protocol, TypeVar

from firmware.base.clock import SECOND, seconds, soonest
from firmware.base.errors import UserError
from firmware.lights.draw import draw, next_frame_at
from firmware.lights.handsets import HandsetLamps
from firmware.lights.lamps import lamp_is_on
from firmware.lights.strip import Strip
from firmware.model.faults import Fault
from firmware.model.frame import Frame
from firmware.model.scene import DARK, Scene
from firmware.model.settings import Settings
from firmware.model.show import Show, Trouble

# A failed device is tried again this often. A working one gets a still frame again, which mends
# a pixel that noise has upset and lights a strip that was plugged in late.
RETRY_NS = seconds(3)


class Closable(Protocol):
    def close(self) -> None: ...


class PlainLamps(Closable, Protocol):
    def write(self, lit: Collection[int]) -> None: ...


Device = TypeVar("Device", bound=Closable)


class DeviceKeeper(Generic[Device]):
    """Holds a device that may be missing, fail, and come back."""

    def __init__(self, connect: Callable[[], Device], fault: Fault) -> None:
        self._connect, self._fault = connect, fault
        self._device: Device | None = None
        self._retry_at = 0

    def use(self, now_ns: int, action: Callable[[Device], None]) -> None:
        if now_ns < self._retry_at:
            return
        try:
            self._device = self._device or self._connect()
            action(self._device)
        except (UserError, OSError, ImportError) as error:
            self.close()
            self._retry_at = now_ns + RETRY_NS
            self._fault.report(str(error))
        else:
            self._fault.clear()

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(UserError, OSError):
                device.close()


class Lights:
    """The lights' thread gives `on_frame` each new frame, and `on_lamps` the seats that are lit."""

    def __init__(
        self,
        settings: Settings,
        *,
        virtual: bool,
        trouble: Trouble,
        on_frame: Callable[[Frame], None] | None = None,
        on_lamps: Callable[[Collection[int]], None] | None = None,
    ) -> None:
        self._pixels = settings.strip.pixels
        self._on_frame = on_frame
        self._on_lamps = on_lamps
        self._strip = None
        self._leds: DeviceKeeper[PlainLamps] | None = None
        if not virtual and settings.strip.type != "none":
            self._strip = DeviceKeeper(lambda: Strip(settings), Fault("strip", trouble))
        if not virtual and settings.lamps.type == "pins":
            from firmware.lights.leds import Leds  # gpiod is Linux only

            self._leds = DeviceKeeper(lambda: Leds(settings), Fault("lamps", trouble))
        if not virtual and settings.lamps.type == "buzz":
            self._leds = DeviceKeeper(lambda: HandsetLamps(settings), Fault("lamps", trouble))
        self._frame: Frame | None = None
        self._wanted = (DARK, 0.0)
        self._closing = False
        self._changed = Event()
        self._thread = Thread(target=self._run, name="lights", daemon=True)
        self._thread.start()

    def show(self, show: Show) -> None:
        if (show.scene, show.brightness) != self._wanted:
            self._wanted = (show.scene, show.brightness)
            self._changed.set()

    def close(self) -> None:
        self._closing = True
        self._changed.set()
        self._thread.join(timeout=2)

    def _run(self) -> None:
        try:
            while not self._closing:
                (scene, brightness), now_ns = self._wanted, time.monotonic_ns()
                self._light(scene, brightness, now_ns)
                retry_at = now_ns + RETRY_NS if self._strip or self._leds else None
                wake_at = soonest(next_frame_at(scene, now_ns), retry_at)
                self._changed.wait(wake_at and (wake_at - time.monotonic_ns()) / SECOND)
                self._changed.clear()
        finally:
            for keeper in (self._strip, self._leds):
                if keeper:
                    keeper.close()

    def _light(self, scene: Scene, brightness: float, now_ns: int) -> None:
        frame = draw(scene, now_ns, self._pixels)
        if self._leds or self._on_lamps:
            lit = {seat for seat, lamp in scene.lamps.items() if lamp_is_on(lamp, now_ns)}
            if self._leds:
                self._leds.use(now_ns, lambda leds: leds.write(lit))
            if self._on_lamps:
                self._on_lamps(lit)
        if self._strip:
            self._strip.use(now_ns, lambda strip: strip.write(frame, brightness))
        if self._on_frame and frame != self._frame:
            self._frame = frame
            self._on_frame(frame)
