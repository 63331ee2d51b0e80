"""kill -9, again and again, on one state directory."""

import multiprocessing
import signal
import time
from collections import Counter
from contextlib import suppress
from random import Random

from tests.endurance import doomed
from tests.saved_games import entries_in

KILLS = 200


def hear_until(pipe, awaited):
    for _ in range(10_000):
        assert pipe.poll(60)
        yield (news := pipe.recv())
        if news[0] == awaited:
            return
    raise AssertionError(f"nothing was {awaited}")


def one_life(state_dir, seed):
    """Returns all that a box reported before it was killed, which may be as it starts."""
    rng, forks = Random(seed), multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([doomed.__name__, "pytest"])
    heard, report = forks.Pipe(duplex=False)
    box = forks.Process(target=doomed.play, args=(state_dir, seed, report))
    box.start()
    report.close()
    try:
        news = []
        for awaited in ["reached", "announced"] * rng.randint(0, 3):
            news += hear_until(heard, awaited)
        time.sleep(rng.uniform(0, 0.003 if news else 0.03))
    finally:
        box.kill()
        box.join()
    assert box.exitcode == -signal.SIGKILL
    with heard, suppress(EOFError):
        while True:
            news.append(heard.recv())
    return news


def test_two_hundred_kills_lose_no_announced_move(tmp_path):
    tally = Counter()
    allowed = ["lobby"]  # the last position that was announced, and those reached since
    for seed in range(KILLS):
        for what, position in one_life(tmp_path, seed):
            if what == "reached":
                allowed.append(position)
            else:
                assert position in allowed, f"life {seed} {what} an earlier position"
                tally[what] += what == "came back to" or allowed != [position]
                allowed = [position]
    assert tally["came back to"] > KILLS * 0.7
    assert tally["announced"] > KILLS
    assert not list(tmp_path.glob("*unreadable*"))
    assert {entry.setup.game for entry in entries_in(tmp_path)} >= {"dinner", "dragon"}
