"""`dodobox history`: the games that the box has refereed."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

import click

from firmware.base.errors import UserError
from firmware.base.options import json_option
from firmware.cli._history import open_history, write_csv
from firmware.cli._options import config_option, state_dir_option
from firmware.settings.config_file import load_settings
from firmware.storage.archive import Archive
from firmware.storage.journal import Entry
from firmware.tables.writing import write_rows

COLUMNS = ("number", "started", "game", "level", "result", "seat", "name", "score", "won")


@click.command()
@click.option(
    "--csv",
    "csv_file",
    type=click.Path(dir_okay=False, path_type=Path),
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Export a row for each player of each game, to a new file or to standard output.",
)
@state_dir_option
@config_option
@json_option
def command(csv_file: Path | None, state_dir: Path, config: Path | None, as_json: bool) -> None:
    """List past games, the oldest first."""
    load_settings(config)
    if csv_file and as_json:
        raise UserError("--csv and --json are two formats; choose one")
    with open_history(state_dir) as archive:
        if not archive.numbers:
            click.echo(f"dodobox: no game has been played with {state_dir}", err=True)
        if csv_file:
            write_csv(csv_file, _sheet(archive))
            return
        for entry in _entries(archive):
            click.echo(_json(entry) if as_json else _prose(entry))


def _entries(archive: Archive) -> Iterator[Entry]:
    for number in archive.numbers:
        if record := archive.read(number):
            yield record.entry()
        else:
            click.echo(f"dodobox: game {number} is damaged, and is left out", err=True)


def _sheet(archive: Archive) -> Iterator[bytes]:
    yield write_rows([COLUMNS])
    for entry in _entries(archive):
        yield write_rows(_rows(entry)).removeprefix(BOM_UTF8)


def _json(entry: Entry) -> str:
    standing = entry.standing
    about = {"number": entry.number, "started": entry.started, "level": _level(entry) or None}
    players = {"seats": _seats(entry), "names": standing.names, "finished": standing.over}
    return json.dumps({"event": "game", **about, **players, **standing.summary})


def _prose(entry: Entry) -> str:
    summary, names = entry.standing.summary, entry.standing.names
    players = []
    for *_, seat, _name, score, won in _rows(entry):
        team = next((team for team in summary.get("teams", ()) if seat in team), [seat])
        if seat == team[0]:
            who = " + ".join(names.get(int(mate)) or f"seat {mate}" for mate in team)
            points = "" if score == "" else f": {score}"
            players.append(f"{who}{points}{' (winner)' if won and summary.get('winner') else ''}")
    title = f"{entry.setup.game} {_level(entry)}"
    return (
        f"{entry.number:>4}  {entry.started}  {title:<14}{_result(entry):<12}{', '.join(players)}"
    )


def _rows(entry: Entry) -> list[tuple[int | str, ...]]:
    summary, names = entry.standing.summary, entry.standing.names
    game = (entry.number, entry.started, entry.setup.game, _level(entry), _result(entry))
    winners = summary.get("winners") or [summary.get("winner")]
    return [
        (
            *game,
            seat,
            names.get(seat, ""),
            summary.get("scores", {}).get(str(seat), ""),
            int(seat in winners or summary.get("outcome") == "won"),
        )
        for seat in sorted(_seats(entry))
    ]


def _seats(entry: Entry) -> list[int]:
    """Those who began the game, then those who joined it under way."""
    scorers = map(int, entry.standing.summary.get("scores", {}))
    return [*entry.setup.seats, *(seat for seat in scorers if seat not in entry.setup.seats)]


def _level(entry: Entry) -> str:
    return str(entry.setup.settings.get("level", ""))


def _result(entry: Entry) -> str:
    over = entry.standing.over
    return str(entry.standing.summary.get("outcome") or ("finished" if over else "unfinished"))
