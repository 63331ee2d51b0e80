import csv

import pytest

from firmware.model.edges import LID
from firmware.model.page import HOST
from firmware.model.scene import GOLD, RED, Blink, Steady


@pytest.fixture
def table(set_table):
    table = set_table({"quiz.teams": 2, "quiz.target": 2})
    table.start("quiz", [1, 2, 3, 4])
    return table


def score(table, *seats):
    for seat in seats:
        table.act(HOST, "open")
        table.slap(seat)
        table.act(HOST, "right")


def test_teams_are_told_and_lit(table):
    assert "Team Fox: Fox and Rabbit." in table.opening
    lamps = table.scene.lamps
    assert lamps[1] == lamps[2] != lamps[3] == lamps[4]
    assert table.scene.strip.points == (0, 0)


def test_a_team_scores_and_wins_together(table):
    score(table, 4)
    assert (table.scene.strip.scores.points, table.scene.strip.player) == ((0, 1), 1)
    score(table, 1, 2)
    assert "Team Fox has 2 points. Team Fox wins the quiz!" in table.said
    assert table.scene.lamps == {1: Steady(GOLD), 2: Steady(GOLD)}


def test_a_wrong_answer_puts_the_team_out(table):
    table.act(HOST, "open")
    table.slap(1, 2, 3)
    table.act(HOST, "wrong")
    assert "Team Fox is out for this question." in table.said
    assert (table.page.table.spotlight, set(table.scene.lamps)) == (3, {3, 4})


def test_a_false_start_locks_the_team_out(table):
    table.slap(2)
    assert table.scene.lamps[1] == table.scene.lamps[2] == Blink(RED)
    assert table.said.startswith("Too early, Team Fox!")
    table.act(HOST, "open")
    table.slap(1, 4)
    assert table.page.table.spotlight == 4


def test_teammates_who_tie_are_no_doubt(table):
    table.act(HOST, "open")
    table.slap(3, 4, apart=0)
    assert table.events("doubt") == []
    table.act(HOST, "right")
    ((first, second),) = table.events("race")[0]["ties"]
    table.undo()
    assert ({first, second}, table.page.table.spotlight) == ({3, 4}, first)


def test_a_tie_between_teams_asks_about_one_seat_of_each(table):
    table.act(HOST, "open")
    table.slap(1, 2, 4, apart=0)
    assert table.events("doubt")[-1]["seats"] in ((1, 4), (2, 4))


def test_regrouping_moves_points_with_their_seats_and_can_be_undone(table):
    score(table, 1)
    table.act(HOST, "regroup", 7, 0, 7, 0)
    assert (table.state.teams, table.scores) == (((1, 3),), {1: 1, 2: 0, 3: 1, 4: 0})
    table.undo()
    assert "Team Fox: Fox and Rabbit." in table.said


def test_joining_a_team_that_has_missed_loses_the_floor(table):
    table.act(HOST, "open")
    table.slap(1, 3, 4)
    table.act(HOST, "wrong")
    table.act(HOST, "regroup", 1, 1, 1, 0)
    assert table.page.table.spotlight == 4


def test_one_team_of_everyone_is_refused(table):
    table.act(HOST, "regroup", 1, 1, 1, 1)
    assert table.said.startswith("A quiz needs at least two sides.")
    assert table.state.teams == ((1, 2), (3, 4))


def test_the_spoken_menu_forms_teams_and_keeps_the_configs_own(plug_in):
    table = plug_in({"quiz.teams": [[1, 3]]})
    table.box.store.configured = lambda: {"quiz.teams": ((1, 3),)}
    table.start("quiz", [1, 2, 3, 4])
    table.tap(LID, times=4)
    for _ in range(20):
        if table.said != "Quiz teams: your own.":
            table.tap(LID)
    heard = []
    for _ in range(6):
        table.tap(1)
        heard.append(table.said.split(".")[0].removeprefix("Quiz teams: "))
    assert heard[:4] == ["none", "2 teams of neighbours", "3 teams of neighbours", "your own"]
    table = plug_in({"quiz.teams": [[1, 3]]})
    table.start("quiz", [1, 2, 3, 4])
    assert table.state.teams == ((1, 2), (3, 4))


def test_the_history_crowns_the_whole_team(plug_in, dodobox, state_dir):
    table = plug_in({"quiz.teams": [[1, 3]], "quiz.target": 2, "box.names": ["Ada"]})
    table.start("quiz", [1, 2, 3])
    score(table, 3, 2, 1)
    history = dodobox("history", "--state-dir", state_dir).stdout
    assert history.endswith("Ada + seat 3: 2 (winner), seat 2: 1\n")
    sheet = dodobox("history", "--state-dir", state_dir, "--csv").stdout.splitlines()
    assert [row[-2:] for row in csv.reader(sheet[1:])] == [["2", "1"], ["1", "0"], ["2", "1"]]
