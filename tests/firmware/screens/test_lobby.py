from firmware.buttons.edges import LID
from firmware.lights.scene import GOLD, Steady
from firmware.page import HOST, Act, Name
from firmware.screens.evening import House


def test_the_first_to_have_joined_starts_as_master(table):
    table.slap(7, 2, 9, 4, 5)
    table.slap(7)
    assert table.scene.lamps[2] == Steady(GOLD)
    table.hold(LID)
    assert (table.state.seats, table.state.master) == ((2, 4, 5, 9), 2)


def test_each_seat_joins_with_its_own_note(table):
    table.slap(3, 10)
    assert table.sounds == ["note3", "note10"]


def test_each_choice_is_named_and_looks_different(table):
    names, looks = [], set()
    for _ in range(7):
        table.slap(LID)
        names.append(table.said.split(".")[0])
        looks.add(table.scene.strip)
    assert names == [
        *("Dragon, easy", "Dragon, normal", "Dragon, hard"),
        *("Quiz", "Reflex drill, for one", "Settings", "Dinner"),
    ]
    assert len(looks) == 7


def test_the_box_says_how_many_players_are_missing_or_too_many(table):
    table.slap(1, 2)
    table.hold(LID)
    assert table.said == "We need 2 more players."
    table.slap(3, 4, 5, 6, LID)
    table.hold(LID)
    assert (table.said, table.screen) == ("This game has one player too many.", "lobby")


def test_a_box_offers_only_the_games_that_its_seats_allow(set_table):
    table = set_table({"buttons.seats": [4, 5]})
    assert table.page.table.game == "dragon"
    assert "choose.dinner" not in table.offers(HOST)


def test_seats_and_level_stay_for_a_rematch(table):
    table.slap(3, 1, LID)
    table.hold(LID)
    first_deal = table.state.chairs
    table.hold(LID, 6)  # however long, the hold that pauses does not also quit
    assert table.screen == "paused"
    table.hold(LID, 3.9)
    assert table.screen == "paused"
    table.hold(LID, 4.1)
    assert table.screen == "lobby"
    table.hold(LID)
    assert (table.state.lookout, table.state.options.level) == (3, "easy")
    assert table.state.chairs != first_deal


def test_a_long_hold_shuts_down_only_an_empty_lobby(set_table):
    halts = []
    table = set_table(house=House(power_off=lambda: halts.append(True)))
    table.slap(1)
    table.hold(LID, 7)
    table.slap(1)
    table.hold(LID, 5.9)
    assert halts == []
    table.hold(LID, 6.1)
    assert (halts, table.sounds[-1]) == ([True], "goodbye")


def test_a_box_that_could_not_shut_down_plays_on(table):
    table.hold(LID, 6.1)
    table.wait(20)
    table.slap(1)
    assert table.scene.lamps


def test_a_stuck_button_is_reported_at_once_and_until_it_comes_up(table):
    table.down(6)
    table.wait(15)
    assert table.said == "Seat 6: the button is stuck."
    assert len(table.page.table.warnings) == 1
    assert table.box.evening.lobby.joined == []  # it could never have left
    table.up(6)
    assert table.page.table.warnings == ()


def test_pages_can_do_it_all(table):
    table.order(Name(2, "  Zoé\x1b\n <b>👩\u200d🚀 "))
    table.act(2, "join")
    assert table.said.startswith("Zoé <b>👩\u200d🚀 is in.")
    table.act(5, "join")
    table.act(HOST, "choose.dragon.hard")
    table.act(HOST, "start")
    assert (table.state.lookout, table.state.options.level) == (2, "hard")


def test_an_order_that_is_not_on_offer_is_ignored(table):
    table.slap(1, 2, 3, 4)
    for order in (Act(1, "start"), Act(HOST, "start", (1,)), Act(11, "join"), Act(HOST, "add_bot")):
        table.order(order)
    assert (table.screen, len(table.scene.lamps)) == ("lobby", 4)
