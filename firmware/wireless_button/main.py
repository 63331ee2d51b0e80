"""A wireless button: MicroPython runs this when a Pico W or Pico 2 W is switched on.

There is no watchdog, because none can be stopped, and it would cut off mpremote's copying.
"""

import time

import machine
from button import Button
from settings import Settings

PAUSE_MS = 3000  # before a reset, so that Ctrl-C can always get in


def main() -> None:
    try:
        settings = Settings("button.json")
    except (OSError, ValueError, KeyError, TypeError) as error:
        print(f"cannot use button.json ({error!r}); run `dodobox button` again")
        return
    try:
        Button(settings).run()
    except Exception as error:  # Ctrl-C is no Exception
        print(f"starting again after {error!r}")
        time.sleep_ms(PAUSE_MS)
        machine.reset()


main()
