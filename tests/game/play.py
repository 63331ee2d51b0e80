"""What the tests of every game share."""

import pytest

from game import IllegalMove


def refusal(match, move):
    """The reason why a move is refused. The match must be left as it was."""
    before = match.state
    with pytest.raises(IllegalMove) as refused:
        match.play(move)
    assert match.state is before
    return refused.value.reason


def play(match, *moves):
    """Plays each move in turn, and returns the events of the last."""
    return [match.play(move) for move in moves][-1]
