"""A quiz night on the host's phone, a guest's phone and a TV."""

import pytest
from playwright.sync_api import expect

from firmware.modes.quiz.banks.files import MAX_BYTES
from tests.browser.rig import assert_usable, tap

pytestmark = pytest.mark.slow

SMALL_PHONE = {"viewport": {"width": 360, "height": 640}}
SMALL_TV = {"viewport": {"width": 960, "height": 540}}
MARKUP = "<img src=x onerror=alert(1)>"
LONG, ARABIC = "W" * 300, "ما هي عاصمة مصر؟"
BANK = (
    f"Question,Answer,Wrong 1\n{MARKUP},Marmalade,Jam\n{LONG},{'M' * 200},\n{ARABIC},Cairo,\nX?,,\n"
)
OVERFLOWS = "each => each.scrollHeight > each.clientHeight || each.scrollWidth > each.clientWidth"


def open_tab(host, name):
    tap(host(".tabs").get_by_text(name))


def pick(host, name, data):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    host(".banks input").set_input_files(file)


def upload(host, name, data):
    pick(host, name, data)
    tap(host(".banks .keep"))


def start_quiz(party, seats):
    table = party.start({"quiz.answer_seconds": 60}).local()
    for seat in seats:
        table.page.keyboard.press(seat)
    expect(table(".seat.playing")).to_have_count(len(seats))
    television = party.remote(f"/screen#{table.state['invitation']['code']}", SMALL_TV)
    return table, party.local("/host", **SMALL_PHONE), television


def buzz(host, table, seat):
    tap(host.offer("open"))
    expect(host.offer("skip")).to_be_visible()
    table.page.keyboard.press(seat)
    expect(host.offer("right")).to_be_enabled()


def test_the_host_uploads_chooses_and_removes_banks(party):
    host = party.start({"box.language": "fr"}).local("/host", **SMALL_PHONE)
    open_tab(host, "Quiz")
    assert len({each.bounding_box()["y"] for each in host(".tabs button").all()}) == 1
    upload(host, f"{MARKUP}.csv", BANK.encode())
    expect(host(".banks li h3")).to_have_text(f"{MARKUP}.csv")
    expect(host(".banks .count")).to_have_text("3 questions")
    expect(host(".banks .choose")).to_have_text("Choisi")
    tap(host(".banks summary"))
    expect(host(".banks details")).to_contain_text("Ligne 5")

    pick(host, "été.csv", "Question,Réponse\n".encode("cp1252"))
    expect(host(".banks .refusal")).to_contain_text("été.csv n’a pas été ajouté. Ligne 1")
    pick(host, "w" * 300, b"x" * (MAX_BYTES + 1))
    expect(host(".banks .refusal")).to_contain_text("4 Mo au plus")
    assert_usable(host)

    host("#quiz_questions").select_option("family")
    expect(host(".banks .choose")).to_have_text("Choisir")
    tap(host(".banks .choose"))
    expect(host(".banks .choose")).to_have_text("Choisi")
    tap(host(".banks .remove"))
    tap(host.named("Non"))
    expect(host(".banks li")).to_have_count(1)
    tap(host(".banks .remove"))
    tap(host.named("Oui"))
    expect(host(".banks li")).to_have_count(0)
    expect(host("#quiz_questions")).to_have_value("none")


def test_everyone_sees_the_question_and_only_the_host_its_answer(party):
    table, host, television = start_quiz(party, "234567890")
    phone = party.guest(table.state["invitation"]["code"], 1)
    open_tab(host, "Quiz")
    upload(host, "night.csv", BANK.encode())
    expect(host(".banks .choose")).to_have_text("Chosen")
    open_tab(host, "Game")
    tap(host.offer("choose.quiz"))
    host("#quiz_show_choices").select_option("false")
    tap(host.offer("start"))
    expect(host(".dock .note")).to_contain_text("Marmalade")
    assert [page for page in party.screens if "Marmalade" in str(page.traffic)] == [host]

    open_tab(host, "Quiz")
    tap(host(".banks .remove"))
    tap(host.named("Yes"))
    open_tab(host, "Game")
    places_of_right = []
    for question, answer in ((MARKUP, "Marmalade"), (LONG, "M" * 200), (ARABIC, "Cairo")):
        buzz(host, table, "2")
        for screen in party.screens:
            expect(screen(".asked .text")).to_have_text(question)
        television.until(lambda: not television(".asked").evaluate(OVERFLOWS))
        for screen in (host, phone):
            assert_usable(screen)
        places_of_right.append([round(each) for each in host.middle('[data-action="right"]')])
        direction = "rtl" if question == ARABIC else "ltr"
        expect(phone(".asked .text")).to_have_css("direction", direction)
        tap(host.offer("right"))
        expect(television(".revealed")).to_contain_text(f"’s answer: {answer}")
    assert places_of_right == places_of_right[:1] * 3


def test_the_host_corrects_regroups_and_ends(party):
    _, host, television = start_quiz(party, "1234567890")
    tap(host.offer("choose.quiz"))
    tap(host.offer("start"))
    open_tab(host, "Quiz")
    host.tap_twice(host.offer("plus.1"))
    tap(host.offer("plus.3"))
    tap(host.offer("minus.4"))
    television.until(lambda: list(television.scores.values())[:4] == [1, 0, 1, -1])

    pickers = host(".regrouping select").all()
    for picker in pickers:
        picker.select_option("1")
    expect(host.offer("regroup")).to_be_disabled()
    for picker in pickers[2:]:
        picker.select_option("0")
    tap(host.offer("regroup"))
    assert television.portraits(".teams") == [1, 2]
    assert_usable(host)

    expect(host.offer("end")).to_contain_text("sudden death")
    tap(host.offer("end"))
    tap(host.named("Yes"))
    assert television.portraits(".sudden-death") == [1, 2, 3]
    tap(host.offer("winner.3"))
    tap(host.named("Yes"))
    expect(television(".ending")).to_contain_text("Panda")


def test_with_no_host_the_choices_come_one_by_one_and_then_the_right_one_is_marked(party):
    (bank := party.state_dir.with_name("bank.csv")).write_text(
        "Question,Answer,Wrong 1\nSo?,Yes,No"
    )
    settings = {"quiz.questions": str(bank), "quiz.asked_by": "box", "quiz.choice_seconds": 1}
    table = party.start({"box.coaching": "never", **settings}).local()
    for seat in "12":
        table.page.keyboard.press(seat)
    tap(table.offer("choose.quiz.no_host"))
    tap(table.offer("start"))
    for heard in (1, 2):
        table(f".options li:nth-child({heard}):last-child.being-read").wait_for()
        assert table(".options .right").count() == 0
    expect(table(".options .right")).to_have_text("Yes")
