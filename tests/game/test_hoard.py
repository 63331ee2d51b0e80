"""The hoard on screen. Tiles 0 to 43 are objects, 44 to 48 torches and 49 to 63 coins."""

import pytest

from game.dragon import (
    BubbleMoved,
    ClaimMonocle,
    Coin,
    EndSearch,
    Grab,
    Lift,
    Mistake,
    MonocleClaimed,
    Place,
    SearchEnded,
    StartSearch,
)
from tests.game.den import Den, searching_under
from tests.game.play import refusal

TORCH, COIN, MONOCLE = 44, 49, 64


@pytest.fixture
def den():
    """Seat 1 looks out while 2 and 3 search."""
    den = Den(hoard="screen")
    den.play(StartSearch())
    return den


def under(card, **options):
    return searching_under(card, hoard="screen", **options)


def tiles(den, seat):
    return den.view().chairs[seat - 1].tiles


def test_the_hoard_holds_every_tile_and_is_shaken_for_each_search(den):
    first = den.view(2).heap
    den.play(Place(2, 7, 2, 0), StartSearch())
    assert sorted(first) == sorted(den.view(2).heap) == list(range(65))
    assert first != den.view(2).heap


def test_any_searcher_fills_any_frieze_and_the_lookout_touches_nothing(den):
    den.play(Place(2, 7, onto=1, position=4), Place(2, 8, onto=3, position=0))
    assert (tiles(den, 1)[4], tiles(den, 3)[0]) == (7, 8)
    assert not {7, 8} & set(den.view(3).heap)
    for move in (Place(1, 9, 1, 0), Lift(1, 1, 4), Place(9, 9, 1, 0)):
        assert refusal(den, move) == "searchers_only"


def test_a_tile_can_be_moved_covered_and_put_back(den):
    heap = den.view(2).heap
    den.play(Place(2, 0, 2, 0), Place(3, 0, 3, 1))
    assert (tiles(den, 2), tiles(den, 3)) == ((None,) * 5, (None, 0, None, None, None))
    den.play(Place(2, 8, 3, 1))
    assert 0 in den.view(2).heap
    den.play(Lift(2, off=3, position=1))
    assert den.view(2).heap == heap
    assert refusal(den, Lift(2, 3, 1)) == "no_tile_there"


def test_only_objects_go_on_friezes_and_only_on_cards(den):
    assert (
        refusal(den, Place(2, TORCH, 2, 0)) == refusal(den, Place(2, -1, 2, 0)) == "not_an_object"
    )
    for move in (Place(2, 7, 2, 5), Place(2, 7, 2, -1), Place(2, 7, 4, 0), Lift(2, 2, 5)):
        assert refusal(den, move) == "no_such_card"


def test_the_box_counts_wrong_and_missing_tiles_itself(den):
    den.find_everything()
    first, second, *_ = den.frieze(3)
    den.play(Lift(2, 1, 0), Place(2, first, 3, 1), Place(2, second, 3, 0))
    assert den.play(EndSearch()) == (SearchEnded(), BubbleMoved(3, 3, "mistake"))
    assert [chair.mistakes for chair in den.view().chairs] == [1, 0, 2]
    assert refusal(den, Mistake(2)) == "counted_on_screen"
    assert refusal(den, Lift(2, 3, 0)) == "not_now"


def test_a_perfect_search_leaves_the_bubble_where_it_was(den):
    den.find_everything()
    assert den.play(EndSearch()) == (SearchEnded(),)


def test_torches_coins_and_the_monocle_stay_put_without_their_dream(den):
    for move in (Grab(2, TORCH), Grab(2, MONOCLE), Grab(2, 7), Coin(2, COIN, 2)):
        assert refusal(den, move) == "not_needed"


def test_in_the_dark_each_searcher_needs_a_torch_of_their_own():
    den = under("torches")
    assert refusal(den, Place(1, 7, 1, 0)) == "torch_first"
    assert refusal(den, Grab(1, COIN)) == "not_needed"
    den.play(Grab(1, TORCH), Place(1, 7, 1, 0))
    assert refusal(den, Lift(2, 1, 0)) == "torch_first"
    assert refusal(den, Grab(2, TORCH)) == "tile_taken"
    assert refusal(den, Grab(1, TORCH + 1)) == "one_torch"


def test_a_searcher_needs_three_coins_and_so_does_the_lookout():
    den = under("coins")
    den.play(*(Coin(1, COIN + n, onto=1) for n in range(3)))
    assert refusal(den, Coin(1, COIN + 3, onto=1)) == "enough_coins"
    assert refusal(den, Coin(1, COIN + 3, onto=2)) == "not_your_coins"
    assert refusal(den, Coin(2, COIN, onto=2)) == "tile_taken"
    assert refusal(den, Coin(2, TORCH, onto=2)) == "not_needed"
    den.play(Coin(1, COIN + 3, onto=3), Coin(2, COIN + 4, onto=3))
    assert refusal(den, Place(1, 7, 1, 0)) == "coins_first"
    den.play(Coin(2, COIN + 5, onto=3), Place(1, 7, 1, 0))
    assert refusal(den, Place(2, 8, 2, 0)) == "coins_first"


def test_there_are_just_enough_coins_for_five():
    den = under("coins", seats=[1, 2, 3, 4, 5])
    den.play(*(Coin(min(n // 3 + 1, 4), COIN + n, onto=n // 3 + 1) for n in range(15)))
    assert [chair.coins for chair in den.view().chairs] == [3] * 5


def test_on_screen_the_monocle_must_really_be_found():
    den = under("monocle")
    assert refusal(den, ClaimMonocle(1)) == "counted_on_screen"
    assert den.play(Grab(2, MONOCLE)) == (MonocleClaimed(2),)
    assert refusal(den, Grab(1, MONOCLE)) == "tile_taken"
    den.find_everything()
    assert den.play(EndSearch()) == (SearchEnded(),)


def test_a_search_that_starts_again_starts_with_empty_hands():
    den = under("monocle")
    den.play(Grab(2, MONOCLE), StartSearch())
    den.find_everything()
    assert den.play(EndSearch()) == (SearchEnded(), BubbleMoved(2, 2, "monocle"))


@pytest.mark.parametrize(("card", "seers"), [("blind_lookout", [1, 2]), ("dizzy", [1, 2, 3, None])])
def test_the_lid_hides_the_heap_from_the_lookout_and_from_the_shared_screen(card, seers):
    den = under(card)
    assert [seat for seat in (1, 2, 3, None) if den.view(seat).heap] == seers
    den.play(EndSearch())
    assert den.view(1).heap is None
