"""What a page has to say is all in sight, whole, and what was meant."""

import pytest
from playwright.sync_api import expect

from calibration.settings import GamePlan, Seating
from tests.api.server import running, until
from tests.browser.chromium import PHONE, button
from tests.browser.test_overlay import EVERY_PART, NOTHING_LEAVES

pytestmark = pytest.mark.browser

NAMES = ["Brzęczyszczykiewicz", "Konstantynopolitańczykowianeczka", "Anna-Karin Wennerström", "WOLFGANGAMADEUS"]
BROKEN_WORDS = r"""(within) => {
    const broken = [], texts = document.createTreeWalker(within, NodeFilter.SHOW_TEXT), word = document.createRange();
    while (texts.nextNode()) {
        for (const { 0: letters, index } of texts.currentNode.data.matchAll(/\p{L}+/gu)) {
            word.setStart(texts.currentNode, index), word.setEnd(texts.currentNode, index + letters.length);
            const lines = new Set([...word.getClientRects()].map((each) => Math.round(each.top)));
            const part = texts.currentNode.parentElement.closest(".panel, .banner")?.getBoundingClientRect();
            if (lines.size > 1 || word.getBoundingClientRect().right > part?.right) broken.push(letters);
        }
    }
    return broken;
}"""
IN_SIGHT = """(sheet) => {
    const box = sheet.getBoundingClientRect(), total = sheet.querySelector("tfoot").getBoundingClientRect();
    const isSeen = (line, cell) => line.top >= box.top && line.bottom <= Math.min(box.bottom, total.top) + 1
        && line.left >= cell.left && line.right <= cell.right;
    return [...sheet.querySelectorAll("tbody td")].map((cell) => [...cell.querySelectorAll("li")]
        .filter((line) => isSeen(line.getBoundingClientRect(), cell.getBoundingClientRect()))
        .reduce((sum, line) => sum + Number(line.lastChild.data), 0));
}"""


def plan(*names, **rules):
    return GamePlan(players=[Seating(name=name) for name in names], **rules)


@pytest.mark.parametrize("names", [("Ala", "Bo", "Cy"), ("Ala", "Bo", "Cy", "Di")], ids=len)
def test_the_worms_in_sight_add_up_to_the_total(tmp_path, keep, visit, names):
    server = keep(running(tmp_path, plan(*names)))
    page = visit(server.address, size={"width": 1280, "height": 800})
    sheet = page.locator(".score-sheet")
    server.lay(0, 0, "blue:>S")
    for count in range(1, 21):
        server.lay(count, 0, "red:>E+blue:NS"), server.lay(count, 1, "red:<W")
        for _ in names[1:]:
            server.tell("end-turn")
        totals = [2 * count, *[0] * len(names[1:])]
        if count in (2, 8, 20):
            expect(sheet.locator("tfoot td")).to_have_text([*map(str, totals)])
            assert sheet.evaluate(IN_SIGHT) == totals
        if count == 2:
            first, second = (line.bounding_box() for line in sheet.locator("li").all())
            assert first["y"] < second["y"], "while there is room, each worm has its line"
        if count == 8:
            expect(sheet.locator("tfoot")).to_be_in_viewport(ratio=0.95)
    for size in ({"width": 1920, "height": 1080}, {"width": 1280, "height": 600}, PHONE):
        page.set_viewport_size(size)
        until(lambda: sheet.evaluate(IN_SIGHT) == totals, 10)


def test_no_name_breaks_in_mid_word_on_the_overlay_or_the_winners_banner(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan(*NAMES)))
    overlay, console = visit("about:blank"), visit(server.address, size=PHONE)
    overlay.add_init_script(NOTHING_LEAVES)
    overlay.goto(f"{server.address}/overlay?{EVERY_PART}")
    panel = visit(f"{server.address}/overlay?page=true", size=PHONE)

    def broken_once_shown(part):
        expect(overlay.locator(part).last).to_contain_text(NAMES[1])
        return overlay.locator("main").evaluate(BROKEN_WORDS)

    expect(overlay.locator(".scoreboard")).to_be_visible()
    server.lay(0, 0, "red:>E"), server.tell("end-turn"), server.lay(0, 1, "red:<W"), server.tell("replay-worm")
    assert broken_once_shown(".growth.whole") == []
    assert broken_once_shown(".banner") == []
    server.tell("end-game")
    assert broken_once_shown(".winner") == []
    for size in (PHONE, {"width": 1000, "height": 700}, {"width": 1280, "height": 800}):
        console.set_viewport_size(size)
        expect(console.locator(".banner.score")).to_contain_text(f"{NAMES[1]} wins")
        assert console.locator(".banner.score .banner-words").evaluate(BROKEN_WORDS) == []
    expect(panel.locator(".winner")).to_be_visible()
    expect(panel.locator(".latest")).to_contain_text(f"{NAMES[1]} wins")
    assert panel.locator("main").evaluate(BROKEN_WORDS) == []
    server.tell("games", **plan(*NAMES[1:], game="gladiatorerna", events=["attackboll"]).model_dump())
    assert broken_once_shown(".match-event") == []


def test_a_phone_shows_three_players_whole_names(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan("Aleksandra", "Maksymilian Wielki", "Małgorzata")))
    page = visit(f"{server.address}/#/setup/players", size={"width": 360, "height": 740})
    fields = page.locator(".player-row input")
    expect(fields).to_have_count(3)
    assert fields.evaluate_all("(fields) => fields.every((each) => each.scrollWidth <= each.clientWidth)")


def test_in_duellen_changing_the_caller_asks_the_other_question(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan("Ala", "Bo", game="gladiatorerna", events=["duellen"])))
    form = visit(server.address).locator(".entry-form")
    button(form, "Ala").click()
    button(form, "No card fits").click()
    expect(form).to_contain_text("How many cards has Ala left?")
    button(form, "Bo").click()
    expect(button(form, "Right")).to_have_attribute("aria-pressed", "false")
    assert server.state()["events"] == []
    button(form, "Wrong").click()
    assert until(lambda: server.state()["events"]) and server.state()["scores"] == {"Ala": 10, "Bo": 0}


def test_after_rotate_play_again_and_the_players_step_keep_everyone_in_their_chair(tmp_path, keep, visit):
    server = keep(running(tmp_path, source="browser"))
    page = visit(server.address)
    server.patch("/api/settings", json={"rotate": 180}), server.tell("end-game")
    button(page, "Play again").click()
    expect(button(page, "Play again")).to_have_count(0)
    assert [player["seat"] for player in server.state()["game"]["players"]] == ["top", "bottom"]

    page.goto(f"{server.address}/#/setup/players")
    seat = page.get_by_label("Seat: Player 1")
    expect(seat).to_have_value("top")
    for turn in ({"rotate": 270}, {"mirror": True}, {"rotate": 0}, {"rotate": 90}, {"mirror": False}):
        kept = server.patch("/api/settings", json=turn).json()["last_game"]["players"][0]["seat"]
        expect(seat).to_have_value(kept)
        page.get_by_label("Player 2", exact=True).fill(f"Bo {turn}")
    server.patch("/api/settings", json={"rotate": 180})
    page.reload()
    expect(seat).to_have_value("top")
