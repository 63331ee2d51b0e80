import pytest

from game.dragon import (
    BubbleMoved,
    ClaimMonocle,
    ConfirmCheck,
    EndSearch,
    Insert,
    MonocleClaimed,
    NewRound,
    SearchEnded,
    StartSearch,
)
from tests.game.den import Den, draw, searching_under
from tests.game.play import refusal

# Seat 5 is on the left of seat 2, 9 on the left of 5, and 2 on the left of 9.
THREE = {2: "abcdef", 5: "ghijkl", 9: "mnopqr"}
TWO = {2: "abcdef", 5: "ghijkl"}
STILL = ["torches", "whisper", "wrong_bag", "coins", "lullaby", "blind_lookout", "monocle"]


def dreaming(card, friezes):
    den = Den(list(friezes), on_top=[card], hoard="printed")
    den.finish_round()
    den.lay(friezes, pile="XYZ")
    den.play(draw(card))
    return den


@pytest.mark.parametrize(
    ("card", "before", "after"),
    [
        ("small_gift", THREE, {2: "labcde", 5: "rghijk", 9: "fmnopq"}),
        ("small_gift", TWO, {2: "labcde", 5: "fghijk"}),
        ("big_gift", THREE, {2: "jklabc", 5: "pqrghi", 9: "defmno"}),
        ("big_gift", TWO, {2: "jklabc", 5: "defghi"}),
        ("big_gift", {2: "abcdefg", 5: "hijklmn"}, {2: "lmnabcd", 5: "efghijk"}),
        ("dizzy", THREE, {2: "fbcdea", 5: "lhijkg", 9: "rnopqm"}),
        ("dizzy", TWO, {2: "fbcdea", 5: "lhijkg"}),
        ("sharing", THREE, {2: "lbcdem", 5: "rhijka", 9: "fnopqg"}),
        ("sharing", TWO, {2: "lbcdeg", 5: "fhijka"}),
        ("extra_card", THREE, {2: "abcYdef", 5: "ghiZjkl", 9: "mnoXpqr"}),
        ("extra_card", TWO, {2: "abcYdef", 5: "ghiXjkl"}),
        ("extra_card", {2: "abcdefg", 5: "hijklmn"}, {2: "abcYdefg", 5: "hijXklmn"}),
        *((card, friezes, friezes) for card in STILL for friezes in (THREE, TWO)),
    ],
)
def test_what_each_card_does_to_the_friezes(card, before, after):
    assert dreaming(card, before).spelt == after


def test_on_hard_the_dream_moves_the_cards_before_the_nightmare_does():
    den = Den([1, 2], on_top=["dizzy", "small_gift"], level="hard", hoard="printed")
    den.lay({1: "bcdef", 2: "hijkl"}, pile="ag")
    den.finish_round()
    assert den.spelt == {1: "eabcdl", 2: "kghijf"}


def test_only_its_giver_sees_an_extra_card_and_only_until_the_search():
    den = dreaming("extra_card", THREE)
    assert [den.view(seat).drawn for seat in (2, 5, 9, None)] == ["X", "Y", "Z", None]
    assert refusal(den, Insert(2, 0)) == "not_now"
    assert not any(chair.inserting for chair in den.view().chairs)
    den.play(StartSearch())
    assert den.view(2).drawn is None


def test_when_everyone_moves_left_the_lookout_takes_the_role_along():
    den = dreaming("wrong_bag", THREE)
    assert [den.state.seat_now(seat) for seat in (2, 5, 9)] == [5, 9, 2]
    assert den.state.lookout == den.state.seat_now(9) == 2
    assert den.play(StartSearch(), EndSearch(), ConfirmCheck()) == (NewRound(3, lookout=9),)
    assert den.state.seat_now(5) == 9


def test_two_players_swap_chairs():
    state = dreaming("wrong_bag", TWO).state
    assert (state.seat_now(2), state.seat_now(5), state.lookout) == (5, 2, 2)


def test_a_monocle_that_nobody_finds_costs_two_scales():
    den = searching_under("monocle")
    assert den.play(EndSearch()) == (SearchEnded(), BubbleMoved(2, 2, "monocle"))
    assert refusal(den, ClaimMonocle(1)) == "not_now"


def test_the_monocle_alone_can_wake_the_dragon():
    den = searching_under("monocle", scales=1)
    den.play(EndSearch(), ConfirmCheck())
    assert (den.state.bubble, den.state.outcome) == (1, "lost")


def test_a_searcher_who_finds_the_monocle_saves_them():
    den = searching_under("monocle")
    assert refusal(den, ClaimMonocle(3)) == refusal(den, ClaimMonocle(9)) == "searchers_only"
    assert den.play(ClaimMonocle(1)) == (MonocleClaimed(1),)
    assert den.play(EndSearch()) == (SearchEnded(),)


def test_the_latest_claim_holds_and_can_be_withdrawn():
    den = searching_under("monocle")
    assert den.play(ClaimMonocle(1), ClaimMonocle(2)) == (MonocleClaimed(2),)
    assert den.play(ClaimMonocle(2)) == (MonocleClaimed(None),)
    den.play(EndSearch())
    assert den.state.bubble == 2


def test_the_monocle_is_nothing_without_its_nightmare():
    assert refusal(searching_under("dizzy"), ClaimMonocle(1)) == "not_needed"
