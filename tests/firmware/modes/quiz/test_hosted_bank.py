"""A bank of questions, played with a host."""

import json

import pytest

from firmware.base.words import written
from firmware.model.edges import LID
from firmware.model.page import HOST, Configure
from firmware.modes.kits import bad_kits
from firmware.modes.quiz.banks.family import family_questions


@pytest.fixture
def bank(tmp_path):
    path = tmp_path / "bank.csv"
    rows = (f"Riddle {n}?,Truth {n},Fib {n}\n" for n in range(1, 6))
    path.write_text("Question,Answer,Wrong 1\n" + "".join(rows))
    return path


@pytest.fixture
def config(bank):
    """With no choices, so that an answer which gets out can be seen."""
    return {"quiz.questions": str(bank), "quiz.show_choices": False}


@pytest.fixture
def table(set_table, config):
    table = set_table(config)
    table.start("quiz", [1, 2, 3])
    return table


def shown(table):
    question = table.page.table.view.question
    return question and written(question, table.page.language)


def revealed(table):
    last = table.page.table.view.revealed
    return last and written(last.answer, table.page.language)


def note(table):
    return written(table.page.hands[HOST].note, table.page.language)


def score(table, seat):
    table.act(HOST, "open")
    table.slap(seat)
    table.act(HOST, "right")


def skip(table, times=1):
    for _ in range(times):
        table.act(HOST, "open")
        table.act(HOST, "skip")


def test_the_answer_is_the_hosts_until_the_question_is_over(table):
    assert (shown(table), revealed(table)) == ("Riddle 1?", None)
    assert note(table) == "Answer: Truth 1\nWrong: Fib 1"
    table.tap(LID)
    table.slap(1, 2)
    table.hold(LID)
    table.act(HOST, "repeat")
    table.listen()
    public = [(page.table, [page.hands[seat] for seat in (1, 2, 3, 4)]) for page in table.pages]
    assert "Riddle 1" in repr(public) and "Riddle 1" in repr(table.shows)
    assert "Truth" not in repr((public, table.shows))
    table.act(HOST, "right")
    assert (shown(table), revealed(table)) == ("Riddle 2?", "Truth 1")
    assert "Truth 2" not in repr((table.page.table, table.shows))


def test_a_host_with_no_screen_hears_each_question_and_then_its_answer(table):
    assert "Question 1: Riddle 1? Host: tap the lid to open the buzzers." in table.opening
    table.tap(LID)
    table.slap(2)
    table.tap(LID)
    assert "Rabbit has 1 point. The answer: Truth 1. Question 2: Riddle 2?" in table.listen()


def test_a_host_can_silence_the_reading_at_once(table):
    table.order(Configure("quiz.read_aloud", False))
    score(table, 1)
    assert "Riddle" not in table.said and "Truth" not in table.said
    assert (shown(table), revealed(table)) == ("Riddle 2?", "Truth 1")


def test_a_question_that_a_wrong_buzz_cut_short_is_read_again(set_table, config):
    table = set_table(config | {"quiz.buzzers": "during_question"})
    table.start("quiz", [1, 2])
    table.slap(1)
    assert "Riddle" not in table.said
    table.act(HOST, "wrong")
    judgement, question, *_ = next(show.speech for show in reversed(table.shows) if show.speech)
    assert judgement.key.startswith("quiz.wrong")
    assert (question.key, question.words["n"]) == ("quiz.next_question", 1)


def test_a_win_by_correction_gives_no_answer_away(table):
    for _ in range(5):
        table.act(HOST, "plus.1")
    assert (table.state.winner, revealed(table)) == (1, None)
    table.undo()
    assert shown(table) == "Riddle 1?"
    assert "Truth" not in repr(table.shows)


def test_skipped_questions_are_counted_at_the_start(set_table, config, bank):
    ask = "Which?\nA. this\nB. that\nANSWER: {}\n\n".format
    bank.write_text(ask("A") + ask("A, B") + ask("A, B"))
    table = set_table(config)
    table.start("quiz", [1, 2])
    assert "I left out 2 questions" in table.opening
    assert table.page.table.view.skipped == 2


def test_undo_redo_and_a_pause_keep_the_question(table):
    skip(table)
    table.undo()
    assert (shown(table), revealed(table)) == ("Riddle 1?", None)
    assert table.said.endswith("Question 1: Riddle 1?")
    table.redo()
    assert "The answer: Truth 1. Question 2: Riddle 2?" in table.said
    table.hold(LID)
    assert (table.screen, shown(table)) == ("paused", "Riddle 2?")
    assert "Truth 2" in note(table)


def test_a_pause_that_cuts_a_question_short_has_it_read_again(table):
    skip(table)
    table.act(HOST, "pause")
    table.listen()
    table.tap(LID)
    assert "Riddle 2?" in table.said


def test_a_power_cut_and_a_deleted_file_keep_the_question(plug_in, config, bank):
    table = plug_in(config)
    table.start("quiz", [1, 2])
    score(table, 1)
    bank.unlink()
    table = plug_in(config)
    assert (shown(table), revealed(table)) == ("Riddle 2?", "Truth 1")
    assert "Question 2: Riddle 2?" in table.said


def test_a_change_of_language_translates_the_same_question(set_table):
    table = set_table({"quiz.questions": "family"})
    table.start("quiz", [1, 2])
    english, french = family_questions()["en"], family_questions()["fr"]
    row = [each.question for each in english].index(shown(table))
    table.order(Configure("box.language", "fr"))
    assert shown(table) == french[row].question
    assert note(table).startswith(f"Réponse : {french[row].answer}")


def test_the_leader_wins_when_the_questions_run_out(table):
    score(table, 2)
    skip(table, 4)
    assert "The answer: Truth 5. That was my last question. Rabbit wins the quiz!" in table.said
    assert (shown(table), revealed(table), table.page.hands[HOST].note) == (None, "Truth 5", None)


def test_a_tie_after_the_last_question_is_settled_on_the_hosts_own(table):
    score(table, 1)
    score(table, 2)
    skip(table, 3)
    assert "Fox and Rabbit are level." in table.said
    assert "Host: ask one of your own." in table.said
    table.act(HOST, "open")
    table.slap(3, 2)
    table.act(HOST, "right")
    assert table.state.winner == 2


def an_evening(plug_in, config, questions, seed=1):
    """The box is plugged in, plays so many questions, and its game is quit."""
    table = plug_in(config, seed)
    table.start("quiz", [1, 2])
    asked = []
    for _ in range(questions):
        asked.append(shown(table))
        skip(table)
    table.act(HOST, "pause")
    table.act(HOST, "quit")
    return asked


def test_no_question_comes_back_until_all_have_been_played(plug_in, config):
    asked = [each for _ in range(4) for each in an_evening(plug_in, config, 2)]
    assert asked == [f"Riddle {n}?" for n in (1, 2, 3, 4, 5, 1, 2, 3)]


def test_the_family_bank_lasts_120_questions_whatever_the_seed_and_language(plug_in):
    rows = {q.question: n for each in family_questions().values() for n, q in enumerate(each)}
    asked = []
    for seed, language in enumerate(("en", "fr", "en", "fr")):
        config = {"quiz.questions": "family", "box.language": language}
        asked += an_evening(plug_in, config, 30, seed)
    assert sorted(rows[question] for question in asked) == list(range(120))


@pytest.mark.parametrize("damage", [b"", b"\xff{", b'{"version": 9, "games": {}}', b"[1]"])
def test_a_damaged_list_of_used_questions_is_set_aside(plug_in, config, state_dir, damage):
    state_dir.mkdir()
    (state_dir / "used.json").write_bytes(damage)
    assert an_evening(plug_in, config, 1) + an_evening(plug_in, config, 1) == [
        "Riddle 1?",
        "Riddle 2?",
    ]
    assert [file.read_bytes() for file in state_dir.glob("used.json.*")] == [damage]


def test_a_missing_bank_is_told_and_the_family_questions_stand_in(set_table, config, bank, caplog):
    bank.unlink()
    table = set_table(config)
    table.box.stage.say(*bad_kits(table.box.stage.settings))
    table.box.refresh()
    table.wait(0.01)
    warning = "I cannot read your questions. A new quiz will use my own."
    assert warning in table.said and written(table.page.table.told[0], "en") == warning
    assert "bank.csv" in caplog.text
    table.start("quiz", [1, 2])
    assert table.opening.startswith("I cannot read your questions, so I am using my own.")
    assert shown(table) in [each.question for each in family_questions()["en"]]


def test_a_missing_bank_stops_no_other_games_command(dodobox, tmp_path):
    (config := tmp_path / "my.toml").write_text('[quiz]\nquestions = "gone.csv"\n')
    drill, quiz = (
        dodobox("demo", "--game", game, "--fast", "--json", "--config", config)
        for game in ("reflex", "quiz")
    )
    assert json.loads(drill.stdout.splitlines()[-1])["game"] == "reflex"
    assert quiz.exit_code == 2 and "gone.csv" in quiz.stderr


def test_a_host_with_a_bank_is_not_told_to_think_of_a_question(table):
    prompt = written(table.page.hands[HOST].prompt, "en")
    assert prompt == "Once the question is read, open the buzzers."
