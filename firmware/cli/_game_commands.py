"""The commands that the games bring."""

from pathlib import Path

import click

from firmware.cli._options import config_option
from firmware.modes.registry import GAMES, components_of
from firmware.settings.config_file import load_settings


def game_commands() -> dict[str, click.Command]:
    found = {}
    for game in GAMES:
        for command in components_of(game).commands:
            found[str(command.name)] = _with_settings(command)
    return found


def _with_settings(command: click.Command) -> click.Command:
    """Adds --config, and hands the settings to the command as its first argument."""

    @click.command(command.name, help=command.help, params=list(command.params))
    @config_option
    def configured(config: Path | None, **arguments: object) -> None:
        assert command.callback
        command.callback(load_settings(config), **arguments)

    return configured
