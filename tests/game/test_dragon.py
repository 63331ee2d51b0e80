import pytest

from game import dragon
from game.dragon import (
    BubbleMoved,
    ConfirmCheck,
    Draw,
    Dreamt,
    Ended,
    EndSearch,
    Insert,
    Mistake,
    NewRound,
    Place,
    SearchEnded,
    SearchStarted,
    StartSearch,
)
from tests.game.den import Den
from tests.game.play import refusal


def friezes_seen(den, seat):
    return [chair.seat for chair in den.view(seat).chairs if set(chair.frieze) != {None}]


@pytest.mark.parametrize(("level", "cards"), [("easy", 4), ("normal", 5), ("hard", 5)])
def test_each_player_is_dealt_a_frieze_and_the_bubble_starts_on_the_tail(level, cards):
    den = Den([5, 2, 9], level=level)
    assert [len(den.frieze(seat)) for seat in (2, 5, 9)] == [cards] * 3
    assert (den.state.lookout, den.state.searchers, den.state.bubble) == (5, (2, 9), 0)


def test_a_round_is_a_search_and_then_a_check():
    den = Den()
    assert refusal(den, EndSearch()) == refusal(den, Mistake(1)) == "not_now"
    assert den.play(StartSearch()) == (SearchStarted(),)
    assert refusal(den, ConfirmCheck()) == refusal(den, Mistake(1)) == "not_now"
    assert den.play(EndSearch()) == (SearchEnded(),)
    assert refusal(den, StartSearch()) == refusal(den, Draw("dream")) == "not_now"
    assert den.play(Mistake(2)) == (BubbleMoved(to=1, steps=1, cause="mistake"),)
    assert den.play(ConfirmCheck()) == (NewRound(2, lookout=3),)
    assert refusal(den, StartSearch()) == "not_now"


def test_a_frieze_cannot_have_more_mistakes_than_cards():
    den = Den(scales=20)
    den.play(StartSearch(), EndSearch(), *[Mistake(2)] * 5)
    assert refusal(den, Mistake(2)) == "too_many_mistakes"
    assert refusal(den, Mistake(4)) == "not_at_table"
    den.play(ConfirmCheck(), Draw("dream"), StartSearch(), EndSearch(), *[Mistake(2)] * 6)
    assert den.state.bubble == 11


def test_the_bubble_stops_at_the_head_and_the_dragon_wakes_when_the_check_is_confirmed():
    den = Den()
    den.play(StartSearch(), EndSearch(), *[Mistake(1)] * 5, *[Mistake(2)] * 4)
    assert (den.state.bubble, den.state.outcome) == (8, None)
    assert den.play(ConfirmCheck()) == (Ended("lost"),)
    assert refusal(den, StartSearch()) == "game_over"


@pytest.mark.parametrize(("last_mistakes", "outcome"), [([3], "won"), ([3, 3], "lost")])
def test_mistakes_add_up_and_the_third_check_decides(last_mistakes, outcome):
    den = Den(level="easy")
    den.finish_round(mistakes=[1, 2, 3])
    den.finish_round(mistakes=[1, 1, 1])
    assert den.finish_round(last_mistakes) == (Ended(outcome),)


def test_the_lookouts_role_passes_to_the_right_over_empty_seats():
    den = Den([5, 2, 9], level="easy")
    assert [den.finish_round(), den.finish_round()] == [(NewRound(2, 2),), (NewRound(3, 9),)]


def test_easy_has_no_dreams():
    den = Den(level="easy")
    den.finish_round()
    assert (den.state.phase, den.state.effects, len(den.frieze(1))) == ("ready", (), 5)
    assert refusal(den, Draw("dream")) == "not_now"


def test_on_normal_the_table_draws_one_card_which_lasts_one_round():
    den = Den(on_top=["dizzy", "lullaby", "whisper"])
    den.finish_round(mistakes=[1, 2])
    assert den.play(Draw("dream")) == (Dreamt("dream", "lullaby"),)
    assert refusal(den, Draw("nightmare")) == "not_now"
    den.finish_round()
    den.play(Draw("dream"))
    assert (den.state.effects, den.state.bubble) == (("whisper",), 2)


@pytest.mark.parametrize(("mistakes", "bubble"), [([1, 2, 3], 2), ([], 0)])
def test_a_nightmare_first_moves_the_bubble_back_but_never_behind_the_tail(mistakes, bubble):
    den = Den(on_top=["lullaby", "dizzy"])
    den.finish_round(mistakes)
    assert den.play(Draw("nightmare")) == (
        BubbleMoved(to=bubble, steps=-1, cause="nightmare"),
        Dreamt("nightmare", "dizzy"),
    )


def test_hard_draws_a_dream_and_then_a_nightmare_unasked_but_not_before_the_first_round():
    den = Den(level="hard", on_top=["dizzy", "lullaby"])
    assert den.state.effects == ()
    assert den.finish_round(mistakes=[1, 2]) == (
        NewRound(2, 3),
        Dreamt("dream", "lullaby"),
        BubbleMoved(1, -1, "nightmare"),
        Dreamt("nightmare", "dizzy"),
    )
    assert (den.state.phase, den.state.effects) == ("ready", ("lullaby", "dizzy"))


def test_each_player_slips_a_new_card_in_where_they_like():
    den = Den(hoard="printed")
    den.lay({1: "abcde", 2: "fghij", 3: "klmno"}, pile="XYZ")
    den.play(StartSearch(), EndSearch(), ConfirmCheck(), Insert(2, 3))
    assert [chair.inserting for chair in den.view().chairs] == [True, False, True]
    assert refusal(den, Insert(2, 0)) == refusal(den, Draw("dream")) == "not_now"
    assert refusal(den, Insert(1, 6)) == refusal(den, Insert(1, -1)) == "no_such_card"
    den.play(Insert(3, 5), Insert(1, 0))
    assert (den.spelt, den.state.phase) == ({1: "Xabcde", 2: "fghYij", 3: "klmnoZ"}, "dream")


@pytest.mark.parametrize("hoard", ["own", "printed"])
def test_real_tiles_cannot_be_moved_on_screen(hoard):
    den = Den(hoard=hoard)
    den.play(StartSearch())
    assert refusal(den, Place(2, 0, 2, 0)) == "not_on_screen"
    assert den.view(2).heap is None


@pytest.mark.parametrize("hoard", ["printed", "screen"])
def test_a_frieze_is_seen_by_its_owner_before_the_first_search_and_by_all_at_a_check(hoard):
    den = Den(hoard=hoard, level="easy", scales=50)
    assert [friezes_seen(den, seat) for seat in (1, 2, None, 9)] == [[1], [2], [], []]
    assert den.view(2).chairs[1].frieze == den.frieze(2)
    den.play(StartSearch())
    assert friezes_seen(den, 2) == []
    den.play(EndSearch())
    assert friezes_seen(den, None) == [1, 2, 3]
    den.play(ConfirmCheck())
    assert friezes_seen(den, 2) == []
    assert [den.view(seat).drawn for seat in (2, None)] == [den.state.chair(2).drawn, None]
    den.play(Insert(1, 0), Insert(2, 0), Insert(3, 0))
    assert (den.state.phase, friezes_seen(den, 2), den.view(2).drawn) == ("ready", [], None)


def test_a_table_with_its_own_cards_is_never_shown_an_object():
    den = Den(on_top=["extra_card"])
    for move in (StartSearch(), EndSearch(), ConfirmCheck(), Draw("nightmare"), StartSearch()):
        assert (friezes_seen(den, 2), den.view(2).drawn) == ([], None)
        den.play(move)
    assert len(den.view(2).chairs[1].frieze) == 7


def test_there_are_six_dreams_and_six_nightmares():
    assert len(dragon.DREAMS) == len(dragon.NIGHTMARES) == 6
    assert len({*dragon.DREAMS, *dragon.NIGHTMARES}) == 12
