"""A new user does what the family's pages say, and reads them in the browser."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from docs import take_screenshots
from tests.api.server import running
from tests.browser.chromium import LAPTOP, PHONE, serious_violations

pytestmark = pytest.mark.browser

DOCS = Path(__file__).parents[2] / "docs"
PAGES_SHOWN = {
    "first_game": ("first-game", "console", "recordings", "obs"),
    "photo_a_turn": ("phone",),
    "teaching": ("teaching",),
    "attackboll": ("attackboll",),
    "match": ("gladiatorerna",),
}


@pytest.mark.parametrize("walk", take_screenshots.WALKS, ids=lambda walk: walk.__name__)
def test_the_steps_lead_to_the_screens_that_the_manual_shows(browser, tmp_path, walk):
    walk(browser, take_screenshots.saving_in(tmp_path))
    text = "".join((DOCS / f"{name}.md").read_text(encoding="utf-8") for name in PAGES_SHOWN[walk.__name__])
    assert {picture.name for picture in tmp_path.iterdir()} == set(re.findall(r"\(pictures/(.+?)\)", text))


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_question_mark_opens_the_first_page_for_a_family_with_its_screenshots(tmp_path, keep, visit, size):
    console = visit(keep(running(tmp_path)).address, size=size)
    with console.context.expect_page() as opened:
        console.get_by_role("link", name="The manual").click()
    page = opened.value
    expect(page.get_by_role("heading", level=1)).to_have_text("Your first game")
    page.wait_for_load_state()
    widths = page.evaluate("[...document.images].map((image) => image.naturalWidth)")
    assert widths == [take_screenshots.LAPTOP["width"]] * 4
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    assert serious_violations(page) == []
