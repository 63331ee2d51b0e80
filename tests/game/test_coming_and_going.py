"""Guests who arrive late or leave early, at dinner and in a quiz."""

from dataclasses import replace

import pytest

from game import Match, dinner, quiz, race_of
from game.dinner import Accept, Call, Decide, Join, Keep, Leave, Overrule, Resign, Return
from tests.game.play import play, refusal

SEATS = [1, 2, 3, 4]

both_games = pytest.mark.parametrize("rules", [dinner, quiz], ids=lambda rules: rules.__name__)


def blue(*seats):
    return Call(1, race_of(*seats))


def red(*seats):
    return Call(3, race_of(*seats))


def answer(seat, right):
    return quiz.Judge(seat, right, race_of(seat))


@pytest.fixture
def table():
    """Four at dinner, with seat 1 as master."""
    return Match(dinner, SEATS)


@both_games
def test_a_newcomer_takes_their_place_with_no_points_and_undo_unseats_them(rules):
    match = Match(rules, [1, 2, 4, 6])
    match.play(blue(4) if rules is dinner else answer(4, True))
    before = match.state
    assert match.play(rules.Join(3)) == (rules.Joined(3),)
    assert list(match.state.scores.items()) == [(1, 0), (2, 0), (3, 0), (4, 1), (6, 0)]
    assert 3 in match.state.players
    assert (match.undo(), match.state) == (rules.Join(3), before)
    assert match.redo() == (rules.Joined(3),)


@both_games
def test_only_an_empty_seat_can_be_joined(rules):
    match = Match(rules, SEATS)
    match.play(rules.Leave(2))
    assert {refusal(match, rules.Join(seat)) for seat in SEATS} == {"seat_taken_twice"}
    assert {refusal(match, rules.Join(seat)) for seat in (-1, 0, 11)} == {"no_such_seat"}
    play(match, *(rules.Join(seat) for seat in range(5, 11)))
    assert match.state.seats == tuple(range(1, 11))


@both_games
@pytest.mark.parametrize("seat", [True, 5.0, "5", None, (5,)])
def test_a_seat_is_a_whole_number(rules, seat):
    for move in (rules.Join, rules.Leave, rules.Return):
        assert refusal(Match(rules, SEATS), move(seat)) == "no_such_move"


def test_one_games_join_is_no_move_in_the_other(table):
    assert refusal(table, quiz.Join(5)) == "no_such_move"
    assert refusal(Match(quiz, SEATS), Join(5)) == "no_such_move"


def test_nobody_comes_or_goes_once_the_game_is_won(table):
    play(table, blue(2), blue(3), blue(2), blue(3), blue(2))
    assert refusal(table, Join(5)) == refusal(table, Resign()) == "game_over"
    match = Match(quiz, SEATS, quiz.Options(target=1))
    play(match, quiz.Leave(4), answer(1, True))
    for move in (quiz.Join(5), quiz.Leave(2), quiz.Return(4)):
        assert refusal(match, move) == "game_over"


def test_a_newcomers_red_card_goes_under_the_pile(table):
    before = table.state
    table.play(Join(5))
    assert table.state.cards == before.cards
    assert table.state.red_pile == (*before.red_pile, before.red_box[0])
    assert table.state.red_box == before.red_box[1:]


def test_it_is_turned_up_at_once_when_the_red_cards_had_run_out(table):
    for master, sleeper in zip([1, 2, 3, 4], [2, 3, 4, 1], strict=True):
        awake = [seat for seat in SEATS if seat not in (master, sleeper)]
        play(table, red(*awake), Accept(awake[0]), blue(sleeper))
    assert refusal(table, red(2, 3)) == "no_red_left"
    card = table.state.red_box[0]
    assert table.play(Join(5)) == (dinner.Joined(5), dinner.Turned(3, card))
    assert table.play(red(2, 3, 4))[0] == dinner.Verdict(5, card, race_of(2, 3, 4))


@pytest.mark.parametrize(
    ("blues", "reds", "room"), [(16, 5, 1), (15, 9, 0), (99, 4, 0), (21, 9, 2)]
)
def test_a_deck_takes_only_the_newcomers_that_it_could_have_been_dealt_for(blues, reds, room):
    table = Match(dinner, SEATS, dinner.Options(blues, reds))
    play(table, blue(2), blue(3), *(Join(5 + extra) for extra in range(room)))
    assert refusal(table, Join(10)) == "too_few_cards"


def test_an_overrule_keeps_the_newcomer_and_their_red_card(table):
    play(table, blue(3, 2), Join(5), Join(6), Overrule())
    direct = Match(dinner, SEATS)
    play(direct, Join(5), Join(6), blue(2))
    assert table.state.seats == (1, 2, 3, 4, 5, 6)
    assert replace(table.state, appeal=None) == replace(direct.state, appeal=None)


def test_an_overruled_red_card_comes_back_on_top_of_the_newcomers(table):
    before = table.state
    play(table, red(2, 3), Join(5), Overrule())
    assert (table.state.seats, table.state.cards) == ((1, 2, 3, 4, 5), before.cards)
    assert table.state.red_pile == (*before.red_pile, before.red_box[0])
    table.play(Decide(3))
    assert table.state.scores == {1: 0, 2: 0, 3: -1, 4: 0, 5: 0}


def test_a_newcomer_can_be_named_master(table):
    assert play(table, red(2, 3), Join(5), Accept(5)) == (dinner.NewMaster(5),)


def test_a_doubt_is_settled_before_anyone_joins(table):
    table.play(red(2))
    assert refusal(table, Join(5)) == "doubt_first"


@pytest.mark.parametrize(
    ("slot", "candidates", "leaver", "still_asked", "takers"),
    [
        (3, (2, 3, 4), 4, (2, 3), []),
        (3, (3, 4), 2, (3, 4), []),
        (3, (3, 4), 4, (), [3]),
        (1, (2, 3), 2, (), [3]),
        (1, (2, 4), 2, (4,), []),  # nobody saw 4 answer
        (1, (1, 2), 2, (), []),
    ],
)
def test_a_doubt_goes_on_among_those_who_stay(table, slot, candidates, leaver, still_asked, takers):
    play(table, dinner.Ask(slot, race_of(2, 3), candidates), Leave(leaver))
    assert dinner.view(table.state).candidates == still_asked
    assert ([seat for seat, _ in table.state.taken], table.state.away) == (takers, {leaver})


def test_a_master_who_goes_in_a_doubt_leaves_the_card_on_the_table(table):
    cards = table.state.cards
    play(table, red(2), Resign(), Accept(3))
    assert (table.state.doubt, table.state.cards, table.state.away) == (None, cards, {1})


def test_a_master_who_resigns_is_away_and_anyone_else_may_take_the_role(table):
    assert table.play(Resign()) == (dinner.Left(1), dinner.Naming(1))
    assert (table.state.master, table.state.away) == (None, {1})
    assert {refusal(table, move) for move in (Keep(), Accept(1), Resign())} == {"not_at_table"}
    assert refusal(table, blue(2)) == "master_first"
    table.play(Accept(4))
    assert (table.state.master, table.state.players) == (4, (2, 3))


def test_undo_or_a_prompt_return_gives_the_role_back(table):
    before = table.state
    table.play(Resign())
    table.undo()
    assert table.state == before
    play(table, Resign(), Return(1), Keep())
    assert table.state == before


def test_a_sleeper_who_goes_without_naming_a_master_keeps_the_red_card(table):
    assert play(table, red(2, 3), Resign()) == (dinner.Left(4), dinner.Naming(4))
    assert refusal(table, Accept(1)) == "outgoing_master"
    table.play(Accept(2))
    assert (table.state.players, table.state.scores[4]) == ((1, 3), -1)


def test_a_verdict_can_be_overruled_after_its_taker_has_resigned(table):
    play(table, blue(3, 2), Resign(), Overrule())
    assert (table.state.master, table.state.away) == (2, {3})
    assert table.state.scores == {1: 0, 2: 1, 3: 0, 4: 0}


def test_a_master_who_has_gone_cannot_overrule(table):
    play(table, *[dinner.Unanswered(1)] * 3, Resign())
    assert refusal(table, Overrule()) == "nothing_to_overrule"


def test_everyone_can_go_and_the_dinner_waits_for_one_to_return(table):
    play(table, Resign(), Leave(2), Leave(3), Leave(4))
    assert dinner.legal_moves(table.state) == [Return(seat) for seat in SEATS]


def test_a_quiz_player_who_is_away_loses_their_place_in_line_but_not_their_points():
    match, queue = Match(quiz, SEATS), race_of(2, 3)
    assert play(match, answer(2, True), quiz.Leave(2)) == (quiz.Left(2),)
    assert refusal(match, quiz.Judge(2, True, queue)) == "not_first_in_line"
    match.play(quiz.Judge(3, True, queue))
    assert (match.state.players, match.state.away) == ((1, 3, 4), {2})
    assert play(match, quiz.Return(2)) == (quiz.Returned(2),)
    match.play(quiz.Judge(2, True, queue))
    assert match.state.scores == {1: 0, 2: 2, 3: 1, 4: 0}


def test_leaving_and_returning_buys_no_second_try():
    match = Match(quiz, SEATS)
    play(match, answer(2, False), quiz.Leave(2), quiz.Return(2))
    assert refusal(match, answer(2, True)) == "not_first_in_line"


def test_a_question_ends_when_the_last_who_could_answer_leaves():
    match = Match(quiz, [1, 2])
    assert play(match, answer(1, False), quiz.Leave(2)) == (quiz.Left(2), quiz.NewQuestion(2))
    match.undo()
    assert (match.state.question, match.state.players) == (1, (2,))


def test_a_newcomer_may_answer_the_question_under_way():
    match = Match(quiz, [1, 2])
    play(match, answer(1, False), quiz.Join(3), answer(2, False), answer(3, True))
    assert (match.state.question, match.state.scores) == (2, {1: 0, 2: 0, 3: 1})


def test_a_quiz_keeps_one_player_and_knows_who_is_there():
    match = Match(quiz, [1, 2])
    match.play(quiz.Leave(2))
    assert refusal(match, quiz.Leave(1)) == "last_player"
    assert refusal(match, quiz.Leave(2)) == refusal(match, quiz.Leave(7)) == "not_at_table"
    assert refusal(match, quiz.Return(1)) == refusal(match, quiz.Return(7)) == "not_away"
