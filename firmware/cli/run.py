"""`dodobox run`: the box itself."""

import logging
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from firmware.appliance.last_good import load_or_last_good
from firmware.appliance.service import heartbeat
from firmware.buttons.edges import LID
from firmware.buttons.sources import has_real_buttons
from firmware.cli._games import check_kits, seed_option
from firmware.cli._options import config_option, json_option, state_dir_option
from firmware.live import Live, tell_address
from firmware.settings.load import load_settings
from firmware.state.lock import claim
from firmware.state.preferences import Preferences
from firmware.state.scribe import Scribe
from firmware.words import line

if TYPE_CHECKING:
    from firmware.web.server import Web

log = logging.getLogger(__name__)


@click.command()
@click.option("--virtual", is_flag=True, help="Be the virtual table, even on a Pi.")
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--service", is_flag=True, help="With a bad config, run on the last good one.")
@state_dir_option
@seed_option
@config_option
@json_option
def command(
    virtual: bool,
    port: int | None,
    no_browser: bool,
    service: bool,
    state_dir: Path,
    seed: int | None,
    config: Path | None,
    as_json: bool,
) -> None:
    """Run the box: on a Pi with its hardware, elsewhere as the virtual table."""
    for number in (signal.SIGINT, signal.SIGTERM):  # until the loop takes them over
        signal.signal(number, lambda *_: sys.exit(0))
    with claim(state_dir):
        if service:
            configured, problem = load_or_last_good(config, state_dir)
        else:
            configured, problem = load_settings(config), None
            check_kits(configured)
        preferences = Preferences(state_dir, configured)
        virtual = virtual or not has_real_buttons(configured.buttons)
        if not virtual:
            _selftest_if_asked(preferences, state_dir, as_json)
        settings = preferences.applied()

        with Live(settings, state_dir, virtual=virtual) as live:
            source = live.open_buttons(mock=virtual)
            scribe = Scribe(state_dir, preferences, live.trouble, in_background=True)
            live.callback(scribe.close)
            box = live.build(scribe.house(), as_json, seed)
            if problem:
                log.warning("%s", problem)
                box.announcer.warnings["config"] = line("box.bad_config")
                box.stage.say(line("box.bad_config"))
            scribe.restore(box.evening)
            if not box.evening.playing:
                box.stage.sound("start")
                box.stage.say(line("lobby.hello"))
                box.evening.lobby.announce()
            click.echo(f"dodobox: listening to {source.name}", err=True)
            live.run(
                port=settings.web.port if port is None else port,
                on_serving=partial(_welcome, as_json=as_json, browse=virtual and not no_browser),
                heartbeat=heartbeat(),
            )


def _selftest_if_asked(preferences: Preferences, state_dir: Path, as_json: bool) -> None:
    """It is asked for by holding the lid button while the box starts."""
    with Live(preferences.applied(), state_dir, virtual=False) as live:
        if LID not in live.open_buttons(mock=False).closed_buttons():
            return
        live.close()  # the test opens every free pin
        from firmware.selftest.run import run_selftest

        run_selftest(preferences, live.open_outputs(as_json), heartbeat())


def _welcome(web: "Web", as_json: bool, browse: bool) -> None:
    tell_address(web, err=as_json)
    if browse:
        click.launch(web.url)
