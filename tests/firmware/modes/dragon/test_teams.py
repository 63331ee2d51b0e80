"""Six to ten in the dragon's den, where neighbours share a row."""

import pytest

from firmware.app.bots import Bots
from firmware.model.page import HOST
from firmware.model.scene import Sand
from game import dragon
from game.dragon.state import COINS, TORCHES
from tests.firmware.modes.dragon.rounds import play_until, seed_for
from tests.table import SavingTable

SEVEN = range(1, 8)  # 1 shares with 2, and 3 with 4


def lines(table, key):
    return [said for show in table.shows for said in show.speech if said.key == key]


def teams_named(table):
    shares = (said.words for said in lines(table, "rows.share"))
    return [(words["first"].seat, words["second"].seat) for words in shares]


def check(table):
    play_until(table, 1, "check")
    table.wait(3)


@pytest.mark.parametrize("players", range(2, 11))
def test_everyone_has_one_of_at_most_five_rows(players):
    state = dragon.setup(range(players, 0, -1))
    assert state.players == tuple(range(1, players + 1))
    assert len(state.chairs) == min(players, 5)
    assert players in state.team(state.lookout) and state.lookout in state.seats


@pytest.mark.parametrize(("players", "teams"), [(5, []), (7, [(1, 2), (3, 4)])])
def test_the_box_explains_who_shares(table, players, teams):
    table.start("dragon", range(1, players + 1))
    assert teams_named(table) == teams
    assert bool(lines(table, "rows.as_one")) == bool(teams)


def test_both_partners_see_their_cards_and_nobody_else_does(table):
    table.start("dragon", SEVEN, hoard="printed")
    views = {by: hand.view for by, hand in table.page.hands.items() if hand.view}
    cards = table.state.chair(3).frieze
    assert [by for by, view in views.items() if view.chairs[1].frieze == cards] == [3, 4]
    assert HOST not in views and set(table.page.table.view.chairs[1].frieze) == {None}
    play_until(table, 2, "insert")
    card = table.state.chair(3).drawn
    assert [by for by in SEVEN if table.page.hands[by].view.drawn == card] == [3, 4]
    table.act(4, "insert", 2)
    assert table.state.chair(3).frieze[2] == card
    assert "insert" not in table.offers(3)


def test_either_lookout_leads(table):
    table.start("dragon", SEVEN)
    table.hold(3)
    assert table.state.phase == "ready"
    table.hold(2)
    assert table.state.phase == "search"
    assert {seat: type(lamp) for seat, lamp in table.scene.lamps.items()} == {1: Sand, 2: Sand}
    table.hold(1)
    assert table.state.phase == "check"


def test_a_mistake_that_both_partners_tap_counts_once_and_they_are_told(table):
    table.start("dragon", SEVEN)
    check(table)
    table.slap(3, 4)
    table.listen()
    assert table.state.bubble == 1
    assert [said.words["who"].seat for said in lines(table, "rows.already_counted")] == [4]
    table.tap(4)
    table.tap(3)
    assert table.state.bubble == 2
    table.undo()
    assert table.state.bubble == 1
    table.tap(4)
    table.tap(3)
    assert table.state.bubble == 2


def test_partners_who_both_slap_for_the_monocle_keep_it(set_table):
    table = set_table(seed=seed_for("monocle"))
    table.start("dragon", SEVEN)
    play_until(table, 2, "search", ["monocle"])
    table.slap(4, 3)
    table.wait(1)
    assert table.state.monocle_holder == 3


@pytest.mark.parametrize(("dream", "tiles"), [("torches", TORCHES[:1]), ("coins", COINS[:3])])
def test_a_team_needs_one_torch_or_three_coins(set_table, dream, tiles):
    table = set_table(seed=seed_for(dream))
    table.start("dragon", SEVEN, hoard="screen", scales=50)
    play_until(table, 2, "search", [dream])
    assert table.page.hands[3].note
    for tile in tiles:
        table.act(4, *(("grab", tile) if dream == "torches" else ("coin", tile, 3)))
    for tile in COINS[3:6] if dream == "coins" else ():
        table.act(5, "coin", tile, table.state.lookout)
    table.act(3, "place", 0, 3, 0)
    assert table.state.chair(3).tiles[0] == 0


def test_musical_chairs_make_new_teams(set_table):
    table = set_table(seed=seed_for("wrong_bag"))
    table.start("dragon", SEVEN)
    play_until(table, 2, "ready", ["wrong_bag"])
    table.listen()
    assert [table.page.hands[by].seat for by in SEVEN] == [2, 3, 4, 5, 6, 7, 1]
    assert lines(table, "rows.new_teams")
    assert [by for by in SEVEN if "lead" in table.offers(by)] == [1, 7]


def test_a_crowd_is_taken_up_after_a_power_cut(tmp_path):
    table = SavingTable(tmp_path)
    table.start("dragon", SEVEN)
    check(table)
    table.tap(4)
    before = table.state
    table.switch_off()
    table = SavingTable(tmp_path)
    assert table.state == before and before.chair(3).mistakes == 1
    table.switch_off()


@pytest.mark.slow
@pytest.mark.parametrize("hoard", ["own", "printed", "screen"])
def test_nine_bots_play_to_the_end(set_table, hoard):
    table = set_table(has_bots=True, seed=seed_for("wrong_bag", "extra_card"))
    table.start("dragon", range(1, 10), hoard=hoard, level="hard", scales=50)
    table.loop.core = Bots(table.box, table.pins, seed=1)
    table.box.stage.seat_bots(range(1, 10))
    table.box.announcer.on_page = lambda page: None
    for _ in range(90):
        if not table.state.outcome:
            table.wait(10)
    assert table.state.outcome == "won"
    assert not table.refusals
