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
