"""What holds in every game, shown on random legal ones."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import count, pairwise
from random import Random
from typing import get_args

import pytest

from game import Answer, IllegalMove, Match, Race, dinner, dragon, quiz, reflex
from game.dinner.rules import leaving_move

GAMES = [dinner, dragon, quiz, reflex]
SEEDS = range(36)
LONGEST = 2000
RARE_NIGHTS = [("coins", "screen"), ("torches", "screen"), ("monocle", "printed")] * 3
UNLISTED_AT_DINNER = dinner.Ask | dinner.Join | dinner.Leaving | dinner.Resign
SCORELESS = UNLISTED_AT_DINNER | quiz.Join | quiz.Leave | quiz.Return
UNLISTED = SCORELESS | quiz.Tally | quiz.Adjust | quiz.Regroup | quiz.End

every_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.__name__)


def random_options(rules, players, rng):
    if rules is dinner:
        return rng.choice([None, dinner.Options(3 * players + 1, players)])
    if rules is dragon:
        level = rng.choice(["easy", "normal", "hard"])
        hoard = rng.choice(["own", "printed", "screen"])
        return dragon.Options(level, rng.choice([2, 8, 99]), hoard)
    return quiz.Options(rng.randint(1, 3), rng.randint(0, 1)) if rules is quiz else None


def random_race(rng):
    """Close enough for ties, with strangers in it, and now and then a loss."""
    answers = [Answer(rng.randint(0, 11), rng.randrange(99), 9) for _ in range(rng.randrange(16))]
    return Race(tuple(answers), rng.choice([None, None, None, 30]))


def any_move(rules, rng):
    """Well typed, but with no regard for the table."""
    kind = rng.choice(get_args(rules.Move) or [rules.Move])
    numbers = [*range(-1, 12), *range(1, 4), 44, 49, 64, 65, 10**30, -(10**30)]
    makers = {
        "race": lambda: random_race(rng),
        "right": lambda: rng.random() < 0.5,
        "candidates": lambda: tuple(rng.choices(numbers, k=rng.randrange(4))),
        "ignored": tuple,
        "seats": lambda: tuple(rng.choices(numbers, k=rng.randrange(3))),
        "kind": lambda: rng.choice(["dream", "nightmare"]),
    }
    if kind in (quiz.Tally, quiz.Regroup):
        seats = rng.sample(range(1, 11), rng.randint(0, 3))
        two_groups = (tuple(seats[:2]), tuple(seats[2:]))
        return kind(*two_groups) if kind is quiz.Tally else kind(two_groups)
    makers["points"] = lambda: rng.randint(-2, 2)
    makers["winner"] = lambda: rng.choice([None, *numbers])
    return kind(*(makers.get(f.name, lambda: rng.choice(numbers))() for f in fields(kind)))


def legal_move(rules, state, rng):
    """Each kind of move is about as likely as another, however many there are of it."""
    by_kind = defaultdict(list)
    for move in rules.legal_moves(state):
        by_kind[type(move)].append(move)
    assert by_kind, f"no way on from {state}"
    weights = [0.3 if kind in (dragon.StartSearch, dragon.EndSearch) else 1 for kind in by_kind]
    move = rng.choice(*rng.choices(list(by_kind.values()), weights))
    if isinstance(move, dinner.Call) and (race := random_race(rng)).first(state.players):
        return replace(move, race=race, ignored=tuple(rng.sample(range(12), rng.randrange(3))))
    if isinstance(move, quiz.Judge):  # or a table with a penalty would sink for ever
        return replace(move, right=rng.random() < 0.7)
    return move


def unlisted_move(rules, state, rng):
    """Now and then, a move that the rules allow and `legal_moves` does not offer."""
    for _ in range({dinner: 2, quiz: 12}.get(rules, 0)):
        with suppress(IllegalMove):
            if isinstance(move := any_move(rules, rng), UNLISTED):
                rules.apply(state, move)
                return move
    return None


def is_over(state):
    return any(getattr(state, name, None) for name in ("winner", "outcome", "over"))


@cache
def played(rules, seed):
    """A finished match, how it was set up, and every state that it went through."""
    rng = Random(seed)
    seats = rng.sample(range(1, 11), rng.choice(rules.PLAYERS))
    table = (seats, random_options(rules, len(seats), rng), seed)
    if rules is dragon and seed < len(RARE_NIGHTS):
        card, hoard = RARE_NIGHTS[seed]
        deal = next(n for n in count() if dragon.setup([1, 2], seed=n).dreams[0] == card)
        table = (seats[:2], dragon.Options("hard", 99, hoard), deal)
    match = Match(rules, *table)
    states = [match.state]
    while not is_over(match.state):
        assert len(states) < LONGEST
        # Half of the tables keep their size, or most games would end with ten players.
        unlisted = unlisted_move(rules, match.state, rng) if seed % 2 else None
        match.play(unlisted or legal_move(rules, match.state, rng))
        states.append(match.state)
    return match, table, states


def states_of(rules, every=1):
    return [state for seed in SEEDS for state in played(rules, seed)[2][::-every]]


@every_game
def test_the_random_games_reach_every_kind_of_move_and_event(rules):
    matches = [played(rules, seed)[0] for seed in SEEDS]
    seen = {type(each) for match in matches for each in match.moves + match.events}
    assert seen == {*(get_args(rules.Move) or [rules.Move]), *get_args(rules.Event)}


@every_game
def test_the_same_moves_give_the_same_states_and_undo_and_redo_retrace_them(rules):
    for seed in SEEDS:
        original, table, states = played(rules, seed)
        match = Match(rules, *table)
        for move in original.moves:
            match.play(move)
        assert hash(match.state) == hash(original.state)
        for state in reversed(states[1:]):
            assert match.state == state
            match.undo()
        assert match.state == states[0]
        assert sum((match.redo() for _ in original.moves), ()) == original.events


@every_game
def test_every_legal_move_applies(rules):
    rng = Random(0)
    for state in states_of(rules, every=11):
        moves = rules.legal_moves(state)
        assert len(set(moves)) == len(moves)
        assert not any(isinstance(move, UNLISTED) for move in moves)
        for move in rng.sample(moves, min(len(moves), 20)):
            assert isinstance(rules.apply(state, move)[0], rules.State)


@every_game
def test_any_other_move_raises_only_illegal_move(rules):
    rng = Random(0)
    for state in states_of(rules, every=7):
        legal = set(rules.legal_moves(state))
        for move in (any_move(rules, rng) for _ in range(25)):
            try:
                rules.apply(state, move)
            except IllegalMove:
                assert move not in legal
            else:
                timed = dinner.Call | quiz.Judge | reflex.React
                assert move in legal or isinstance(move, timed | UNLISTED)


def test_dinner_keeps_all_its_cards_and_someone_in_charge():
    for seed in SEEDS:
        _, (_, options, _), states = played(dinner, seed)
        deck = options or dinner.Options()
        for state in states:
            cards = [*filter(None, state.cards), *state.blue_pile, *state.red_pile, *state.red_box]
            cards += [card for _, card in state.taken]
            assert len(cards) == len(set(cards)) == deck.blue + deck.red
            assert len(state.red_box) == deck.red - len(state.seats)
            assert any(state.cards[:2]) or state.winner
            assert (state.master is None) != (state.namer is None)
            assert (state.master or state.namer) in state.seats
            assert state.master not in state.away


def test_anyone_at_dinner_can_leave_at_any_moment_and_no_question_names_them():
    for state in states_of(dinner, every=3):
        for seat in () if state.winner else set(state.seats) - state.away:
            after, _ = dinner.apply(state, leaving_move(state, seat))
            assert seat in after.away
            assert not after.away.intersection(dinner.view(after).candidates)


def test_only_a_resignation_leaves_the_naming_to_someone_who_is_away():
    for seed in SEEDS:
        match, _, states = played(dinner, seed)
        for move, (before, after) in zip(match.moves, pairwise(states), strict=True):
            if after.namer in after.away and before.namer not in before.away:
                assert move == dinner.Resign()


@pytest.mark.parametrize("rules", [dinner, quiz], ids=lambda rules: rules.__name__)
def test_a_seat_is_never_lost_and_coming_and_going_changes_no_score(rules):
    for seed in SEEDS:
        match, _, states = played(rules, seed)
        for move, (before, after) in zip(match.moves, pairwise(states), strict=True):
            newcomer = {move.seat: 0} if isinstance(move, rules.Join) else {}
            assert after.seats == tuple(sorted([*before.seats, *newcomer]))
            settles_a_doubt = rules is dinner and before.doubt and isinstance(move, rules.Leave)
            if isinstance(move, SCORELESS | rules.Leave | rules.Return) and not settles_a_doubt:
                assert after.scores == before.scores | newcomer


def test_a_quiz_always_has_someone_who_may_answer():
    for state in states_of(quiz):
        assert state.players
        assert not state.away & set(state.players)


def test_red_never_follows_red_and_at_most_3n_plus_1_blue_cards_are_taken():
    for state in states_of(dinner):
        colours = [card.colour for _, card in state.taken]
        assert ("red", "red") not in pairwise(colours)
        assert colours.count("blue") <= 3 * len(state.seats) + 1
        assert colours.count("red") <= len(state.seats)


def test_dinner_views_show_neither_the_piles_nor_the_masters_counts():
    for state in states_of(dinner, every=5):
        other = replace(state, blue_pile=(), red_pile=(), red_box=(), unanswered=(9, 9, 9))
        for seat in {None, *state.seats} - {state.master or 0}:
            assert dinner.view(state, seat) == dinner.view(other, seat)


def test_dragon_keeps_all_its_cards_and_tiles():
    for state in states_of(dragon):
        cards = [*state.pile, *(card for chair in state.chairs for card in chair.frieze)]
        if state.phase == "insert":
            cards += [chair.drawn for chair in state.chairs if chair.drawn is not None]
        assert sorted(cards) == list(range(44))
        if heap := dragon.view(state, state.searchers[0]).heap:
            used = [tile for c in state.chairs for tile in c.tiles + c.holds + c.coins]
            assert sorted([*heap, *(tile for tile in used if tile is not None)]) == list(range(65))


def test_the_bubble_stays_on_the_track_and_only_the_head_loses():
    for state in states_of(dragon):
        assert 0 <= state.bubble <= state.options.scales
        assert all(chair.mistakes <= len(chair.frieze) for chair in state.chairs)
        if state.outcome:
            assert (state.outcome == "lost") == (state.bubble == state.options.scales)
            assert state.outcome == "lost" or state.round == 3


def test_no_dream_comes_twice():
    for seed in SEEDS:
        match = played(dragon, seed)[0]
        cards = [event.card for event in match.events if isinstance(event, dragon.Dreamt)]
        each_round = ["easy", "normal", "hard"].index(match.state.options.level)
        assert len(set(cards)) == len(cards) == each_round * (match.state.round - 1)


def with_other_secrets(state, viewer):
    """The same table, but for every card that the viewer has no right to see."""
    dealt = state.options.hoard != "own"
    chairs = []
    for chair in state.chairs:
        mine = dealt and chair.seat == viewer
        learning = mine and (state.round, state.phase) == (1, "ready")
        if not learning and not (dealt and state.phase in ("check", "over")):
            chair = replace(chair, frieze=(-1,) * len(chair.frieze))
        if not mine and chair.drawn is not None:
            chair = replace(chair, drawn=-1)
        chairs.append(chair)
    return replace(state, chairs=tuple(chairs), pile=(), dreams=())


def test_dragon_views_never_depend_on_a_face_down_card():
    for state in states_of(dragon, every=2):
        for seat in (None, *state.seats):
            assert dragon.view(state, seat) == dragon.view(with_other_secrets(state, seat), seat)
