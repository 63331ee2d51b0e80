from playwright.sync_api import expect

from tests.browser.rig import assert_usable, tap


def test_a_phone_shows_the_lesson_and_skips_it(party):
    table = party.start({"box.coaching": "first"}).local()
    phone = party.guest(table.state["invitation"]["code"], 1)
    for key in "234":
        table.page.keyboard.press(key, delay=80)
    table.until(lambda: len(table.scores) == 4)
    tap(table.offer("start"))
    for screen in (table, phone):
        expect(screen(".told")).to_contain_text("sets traps")
        expect(screen.offer("skip")).to_be_visible()
    assert_usable(phone)
    tap(phone.offer("skip"))
    expect(table(".card")).to_have_count(3)
