"""A game's moves that an earlier release saved, as today's rules must play them."""

from typing import Any

from firmware.model.saves import Saved, Step


def current_steps(saved: Saved, start: Any) -> tuple[Step, ...]:
    """Before format 3, a correction that took a quiz's win back also skipped the open question."""
    if saved.format >= 3 or saved.setup.game != "quiz":
        return saved.steps
    from game import quiz  # a box that is playing another game starts without it

    steps, state = [], start
    for step in saved.steps:
        before, (state, _) = state, quiz.apply(state, *step.moves)
        if before.winner and not state.winner and state.question == before.question:
            state, _ = quiz.apply(state, quiz.Skip())
            step = Step((*step.moves, quiz.Skip()))
        steps.append(step)
    return tuple(steps)
