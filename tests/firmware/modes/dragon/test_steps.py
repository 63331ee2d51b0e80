"""One intent is one step to undo."""

from tests.firmware.modes.dragon.rounds import play_until


def test_one_undo_takes_back_every_card_that_the_lookout_hurried_in(table):
    table.start("dragon", [1, 2, 3], hoard="screen", scales=50)
    play_until(table, 2, "insert")
    before = table.state
    table.act(before.lookout, "lead")
    assert table.state.phase == "dream"
    table.undo()
    assert table.state == before
