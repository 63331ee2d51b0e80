import pytest

from game import Answer, Match, Race, dinner, race_of
from game.dinner import (
    Accept,
    Call,
    Decide,
    Doubted,
    HandOver,
    Keep,
    Leave,
    Left,
    Naming,
    NewMaster,
    Noted,
    Overrule,
    Overruled,
    Replace,
    Return,
    Returned,
    Turned,
    Unanswered,
    Verdict,
    Won,
)
from tests.game.play import play, refusal

NO_POINTS = {1: 0, 2: 0, 3: 0, 4: 0}
PHOTO_FINISH = Race((Answer(3, 0), Answer(2, 40, doubt_ns=100), Answer(4, 900)))


def blue(*seats):
    return Call(1, race_of(*seats))


def red(*seats):
    return Call(3, race_of(*seats))


@pytest.fixture
def table():
    """Four at table, with seat 1 as master."""
    return Match(dinner, [1, 2, 3, 4])


def test_the_host_is_master_and_two_blue_cards_and_a_red_lie_face_up():
    state = dinner.setup([7, 2, 9, 4, 5])
    assert (state.master, state.players) == (7, (2, 4, 5, 9))
    assert [card.colour for card in state.cards] == ["blue", "blue", "red"]
    assert (len(state.blue_pile), len(state.red_pile), len(state.red_box)) == (31, 4, 12)


@pytest.mark.parametrize("slot", [1, 2])
def test_the_first_to_answer_a_blue_card_takes_it_and_becomes_master(table, slot):
    race, cards, following = race_of(3, 2, 4), list(table.state.cards), table.state.blue_pile[0]
    assert table.play(Call(slot, race)) == (
        Verdict(3, cards[slot - 1], race),
        Turned(slot, following),
        NewMaster(3),
    )
    cards[slot - 1] = following
    assert table.state.cards == tuple(cards)
    assert (table.state.scores, table.state.master) == (NO_POINTS | {3: 1}, 3)


def test_the_last_to_answer_a_red_card_takes_it_and_names_the_next_master(table):
    card, following = table.state.cards[2], table.state.red_pile[0]
    assert table.play(red(3, 2, 4)) == (
        Verdict(4, card, race_of(3, 2, 4)),
        Turned(3, following),
        Naming(4),
    )
    assert table.state.scores == NO_POINTS | {4: -1}
    assert (dinner.view(table.state).master, dinner.view(table.state).namer) == (None, 4)
    assert refusal(table, blue(2)) == "master_first"
    assert table.play(Accept(2)) == (NewMaster(2),)


def test_the_master_never_answers(table):
    assert refusal(table, blue(1)) == "nobody_answered"
    assert table.play(blue(1, 4))[0].race.order == (4,)


def test_the_taker_of_a_red_card_names_anyone_at_the_table_but_the_outgoing_master(table):
    play(table, red(3, 2, 4), Leave(3))
    assert refusal(table, Accept(1)) == refusal(table, Keep()) == "outgoing_master"
    assert refusal(table, Accept(3)) == refusal(table, Accept(9)) == "not_at_table"
    assert refusal(table, Leave(4)) == "hand_over_first"
    table.play(Accept(4))
    assert table.state.master == 4


def test_red_stays_barred_until_a_blue_card_is_taken(table):
    play(table, red(3, 2, 4), Accept(2), Unanswered(1), Replace(3), HandOver(), Accept(1))
    assert refusal(table, red(3, 2, 4)) == "red_barred"
    play(table, blue(2), red(1, 4, 3))
    assert table.state.scores == {1: 0, 2: 1, 3: -1, 4: -1}


def test_a_blue_card_that_nobody_answers_lifts_the_bar_too(table):
    play(table, red(3, 2, 4), Accept(2), *[Unanswered(1)] * 3)
    assert not table.state.red_barred


def test_there_are_as_many_red_cards_as_players_and_then_play_goes_on_with_blue(table):
    for _ in range(4):
        first, second, sleeper = table.state.players
        play(table, red(first, second), Accept(first), blue(sleeper))
    assert table.state.cards[2] is None
    assert refusal(table, red(*table.state.players)) == refusal(table, Replace(3)) == "no_red_left"
    assert isinstance(table.play(blue(*table.state.players))[0], Verdict)


def test_one_who_sleeps_through_a_red_card_is_last(table):
    table.play(red(4, 3))
    assert table.state.scores == NO_POINTS | {2: -1}


def test_the_master_chooses_among_several_sleepers(table):
    assert table.play(red(3)) == (Doubted(3, (2, 4), race_of(3)),)
    assert table.state.scores == NO_POINTS
    table.play(Decide(4))
    assert (table.state.scores, table.state.namer) == (NO_POINTS | {4: -1}, 4)


def test_a_red_card_that_nobody_answers_does_nothing(table):
    assert refusal(table, red()) == "nobody_answered"
    assert refusal(table, Unanswered(3)) == "not_blue"


def test_red_needs_two_players_besides_the_master(table):
    table.play(Leave(4))
    assert red(2, 3) in dinner.legal_moves(table.state)
    table.play(Leave(3))
    assert refusal(table, red(2)) == "too_few_for_red"


def test_the_third_unanswered_trigger_gives_the_card_to_the_master_who_stays_master(table):
    card, following = table.state.cards[1], table.state.blue_pile[0]
    assert [table.play(Unanswered(2)) for _ in range(3)] == [
        (Noted(2, 1),),
        (Noted(2, 2),),
        (Verdict(1, card, Race()), Turned(2, following)),
    ]
    assert (table.state.scores, table.state.master) == (NO_POINTS | {1: 1}, 1)


def test_each_blue_card_has_its_own_count_and_a_new_card_starts_from_zero(table):
    play(table, Unanswered(1), Unanswered(2), Unanswered(1), Unanswered(2))
    assert table.state.scores == NO_POINTS
    table.play(Unanswered(1))
    assert dinner.view(table.state, 1).unanswered == (0, 2, 0)
    table.play(Replace(2))
    assert dinner.view(table.state, 1).unanswered == (0, 0, 0)


def test_a_new_master_starts_from_zero(table):
    assert play(table, Unanswered(2), Unanswered(2), blue(3), Unanswered(2)) == (Noted(2, 1),)


def test_only_the_master_can_tell_that_a_trigger_went_unanswered(table):
    before = table.state
    table.play(Unanswered(1))
    for seat in (None, 2, 3, 4, 9):
        assert dinner.view(table.state, seat) == dinner.view(before, seat)
    table.play(HandOver())
    assert dinner.view(table.state).unanswered is None


def test_the_master_settles_a_photo_finish_before_anything_else(table):
    assert table.play(Call(1, PHOTO_FINISH)) == (Doubted(1, (2, 3), PHOTO_FINISH),)
    assert dinner.view(table.state).candidates == (2, 3)
    assert refusal(table, Decide(4)) == "not_a_candidate"
    for move in (blue(4), HandOver(), Replace(1), Unanswered(2)):
        assert refusal(table, move) == "doubt_first"
    table.play(Decide(2))
    assert (table.state.scores, table.state.master) == (NO_POINTS | {2: 1}, 2)
    assert refusal(table, Decide(3)) == "not_a_candidate"


def test_a_tie_at_the_other_end_of_the_race_is_no_doubt(table):
    table.play(Call(3, PHOTO_FINISH))
    assert table.state.scores == NO_POINTS | {4: -1}


def test_a_press_that_nobody_saw_never_wins_a_card_unasked(table):
    unseen = Race(lost_ns=0)
    assert play(table, Leave(3), Leave(4), Call(1, unseen)) == (Doubted(1, (2,), unseen),)


def test_someone_away_can_neither_win_a_blue_card_nor_get_a_red_one(table):
    assert table.play(Leave(4)) == (Left(4),)
    assert refusal(table, Leave(4)) == "not_at_table"
    play(table, blue(4, 2), red(1, 3))
    assert table.state.scores == {1: 0, 2: 1, 3: -1, 4: 0}
    assert table.play(Return(4)) == (Returned(4),)
    assert refusal(table, Return(4)) == "not_away"


def test_one_who_returns_during_a_doubt_is_no_part_of_it(table):
    play(table, Leave(4), Call(1, PHOTO_FINISH), Return(4))
    assert refusal(table, Decide(4)) == "not_a_candidate"


def test_a_master_hands_the_role_over_before_leaving(table):
    assert refusal(table, Leave(1)) == "hand_over_first"
    assert refusal(table, Accept(2)) == refusal(table, Keep()) == "nobody_named"
    assert table.play(HandOver()) == (Naming(1),)
    assert refusal(table, Leave(1)) == "hand_over_first"
    play(table, Accept(3), Leave(1))
    assert (table.state.master, table.state.players) == (3, (2, 4))


def test_a_master_who_keeps_the_role_after_all_keeps_the_counts(table):
    before = play(table, Unanswered(1)) and table.state
    assert play(table, HandOver(), Keep()) == (NewMaster(1),)
    assert table.state == before


def test_a_replaced_blue_card_goes_under_its_pile(table):
    card, (following, *rest) = table.state.cards[0], table.state.blue_pile
    assert table.play(Replace(1)) == (Turned(1, following),)
    assert table.state.blue_pile == (*rest, card)


def test_a_replaced_red_card_is_exchanged_for_one_from_the_box(table):
    before = table.state
    assert table.play(Replace(3)) == (Turned(3, before.red_box[0]),)
    assert table.state.red_pile == before.red_pile
    assert table.state.red_box == (*before.red_box[1:], before.cards[2])


def test_a_red_card_stays_if_the_box_has_no_other():
    assert (
        refusal(Match(dinner, [1, 2, 3, 4], dinner.Options(red=4)), Replace(3)) == "no_spare_card"
    )


@pytest.mark.parametrize("slot", [-1, 0, 4])
def test_there_are_only_three_cards_to_call(table, slot):
    for move in (Call(slot, race_of(2)), Unanswered(slot), Replace(slot)):
        assert refusal(table, move) == "no_such_card"


def test_three_points_win_and_a_red_card_counts_against_them(table):
    play(table, red(3, 4, 2), Accept(3), *[blue(2), HandOver(), Accept(1)] * 3)
    assert (table.state.scores[2], table.state.winner) == (2, None)
    assert table.play(blue(2))[1:] == (Won(2),)
    assert refusal(table, blue(3)) == refusal(table, Leave(3)) == "game_over"


def test_the_longest_game_takes_the_smallest_decks_last_card():
    table = Match(dinner, [1, 2, 3, 4], dinner.Options(blue=13, red=4))
    for _ in range(4):
        first, second, sleeper = table.state.players
        play(table, red(first, second), Accept(first), blue(sleeper))
    play(table, *map(blue, [1, 2, 3, 4] * 2))
    assert (table.state.cards[0], table.state.winner) == (None, None)
    assert refusal(table, blue(1)) == "no_such_card"
    assert refusal(table, Replace(2)) == "no_spare_card"
    assert table.play(Call(2, race_of(1)))[-1] == Won(1)


def test_an_overruled_blue_card_goes_down_the_line_and_then_back_on_the_table(table):
    start = table.state
    assert refusal(table, Overrule()) == "nothing_to_overrule"
    assert play(table, blue(3, 2), Overrule())[:2] == (
        Overruled(3),
        Verdict(2, start.cards[0], race_of(3, 2).among([2])),
    )
    assert (table.state.scores, table.state.master) == (NO_POINTS | {2: 1}, 2)
    assert table.play(Overrule()) == (Overruled(2),)
    assert table.state == start


def test_an_overruled_red_card_becomes_a_doubt_among_all(table):
    happened = play(table, red(3, 2, 4), Accept(2), Overrule())
    assert happened == (Overruled(4), Doubted(3, (2, 3, 4), race_of(3, 2, 4)))
    assert (table.state.scores, table.state.master) == (NO_POINTS, 1)
    assert not table.state.red_barred


def test_an_overruled_player_is_not_a_candidate_again(table):
    lossy = Race(race_of(3, 2).answers, lost_ns=0)
    assert play(table, Call(1, lossy), Decide(3), Overrule())[1].candidates == (2, 4)


def test_an_overrule_passes_over_whoever_has_left_since(table):
    play(table, blue(3, 2, 4), Leave(2), Overrule())
    assert (table.state.scores, table.state.away) == (NO_POINTS | {4: 1}, {2})


def test_a_win_can_be_overruled(table):
    play(table, *[Unanswered(1)] * 9)
    assert dinner.legal_moves(table.state) == [Overrule()]
    table.play(Overrule())
    assert (table.state.winner, table.state.unanswered) == (None, (2, 0, 0))


@pytest.mark.parametrize("since", [Replace(2), Leave(1), Call(3, race_of(1))])
def test_a_verdict_stands_once_a_card_is_replaced_or_in_doubt_or_its_master_has_left(table, since):
    play(table, blue(3, 2), since)
    assert refusal(table, Overrule()) == "nothing_to_overrule"
