import json

import pytest


@pytest.mark.parametrize(("language", "answer"), [("en", "Beaver"), ("fr", "Castor")])
def test_a_file_named_in_the_config_is_read_in_the_boxs_language(
    set_table, tmp_path, language, answer
):
    (bank := tmp_path / "bank.csv").write_text(
        "language,question,answer\nen,Who builds dams?,Beaver\nfr,Qui fait des digues ?,Castor\n"
    )
    table = set_table({"quiz.questions": str(bank), "box.language": language})
    table.start("quiz", [1, 2])
    kit = table.box.evening.playing.mode.kit
    assert (len(kit), kit.answers(0)[0].texts[language]) == (1, answer)


def test_true_or_false_by_initials(dodobox, tmp_path):
    (bank := tmp_path / "bank.csv").write_text(
        "Affirmation;V/F\nLa Terre est plate.;F\nL'eau mouille.;V\n"
    )
    result = dodobox("questions", bank, "--json")
    read = [(each["answer"], each["wrong"]) for each in map(json.loads, result.stdout.splitlines())]
    assert (read, "skipped" in result.stderr) == ([("Faux", ["Vrai"]), ("Vrai", ["Faux"])], False)


def test_a_short_quiz_warns_of_all_of_the_above_and_promises_no_target(set_table, tmp_path):
    (bank := tmp_path / "bank.csv").write_text(
        "Q,Option A,Option B,Option C,Correct\nWhich are planets?,Mars,Venus,All of the above,C\n"
    )
    table = set_table({"quiz.questions": str(bank), "quiz.asked_by": "box"})
    table.start("quiz", [1, 2])
    table.wait(10)
    said = {line.key for show in table.shows for line in show.speech}
    assert {"hostless.question_with_all", "quiz.all_questions"} <= said
    assert not {"quiz.target", "quiz.left_out"} & said
