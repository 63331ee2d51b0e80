"""A game of dragon with shared rows, afterwards."""

import csv

from tests.firmware.modes.dragon.rounds import play_until
from tests.table import SavingTable


def test_every_partner_has_the_result_in_the_history(dodobox, tmp_path):
    table = SavingTable(tmp_path)
    table.start("dragon", range(1, 9), level="easy")
    play_until(table, 3, "over")
    table.switch_off()
    rows = csv.DictReader(dodobox("history", "--state-dir", tmp_path, "--csv").stdout.splitlines())
    assert [(row["seat"], row["won"]) for row in rows] == [(str(n), "1") for n in range(1, 9)]


def test_a_replay_counts_once_what_both_partners_tapped(dodobox, tmp_path):
    # Each is (second, seat, length). Seat 2 turns the sand, and its partner stops it.
    presses = [(1, 2, 2), (10, 1, 2), (20, 3, 0.1), (22, 4, 0.1), (24, 4, 0.1)]
    edges = (
        f"{round(second * 1e9)},{seat},{level}\n"
        for start, seat, length in presses
        for second, level in ((start, 0), (start + length, 1))
    )
    (trace := tmp_path / "teams.csv").write_text("time_ns,button,level\n" + "".join(edges))
    result = dodobox("replay", trace, "--game", "dragon", "--seats", "1,2,3,4,5,6,7", "--json")
    assert '"bubble":2' in result.stdout.splitlines()[-1].replace(" ", "")
