"""Dragon's settings on the host's page, and the names of its tiles for every page."""

from firmware.modes.dragon.settings import DragonSettings
from firmware.modes.dragon.tiles import TILES
from firmware.modes.framework.host import HostSetting, HostTools

HOST_TOOLS = HostTools[DragonSettings](
    settings=(
        HostSetting("hoard"),
        HostSetting("search_seconds"),
        HostSetting("scales"),
        HostSetting("show_sand"),
    ),
    page_data={"tiles": TILES},
    phrase_files=("hoard",),
)
