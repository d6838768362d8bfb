"""A real Chromium whose pages are watched for errors and for requests to other hosts."""

import re
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.server import PATIENCE_S

LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
AXE = Path(__file__).parent / "node_modules" / "axe-core" / "axe.min.js"
SERVER_AWAY = (
    r"net::ERR_(CONNECTION_\w+|SOCKET_NOT_CONNECTED|EMPTY_RESPONSE|INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH)"
    r"|WebSocket connection to .* failed"
)
"""What Chromium itself logs while the referee is stopped."""

_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    # Otherwise each window spends a second on an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,PreloadTopChromeWebUI",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
]


@contextmanager
def launched():
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def watched(browser, url, *, size=LAPTOP, tolerating="$^", **options):
    """A page that must end with no error logged but those that match `tolerating`, no alert and no foreign request."""
    context = browser.new_context(**{"viewport": size, "reduced_motion": "reduce", "locale": "en-GB"} | options)
    context.set_default_timeout(PATIENCE_S * 1000)
    page, complaints = context.new_page(), []

    def hear(message):
        if message.type == "error" and not re.search(tolerating, message.text):
            complaints.append(f"{message.text} ({message.location['url']})")

    def overhear(request):
        address = urlsplit(request.url)
        if address.netloc and address.hostname != (urlsplit(url).hostname or "127.0.0.1"):
            complaints.append(f"a request to {request.url}")

    page.on("console", hear)
    page.on("request", overhear)
    page.on("websocket", overhear)
    page.on("pageerror", lambda error: complaints.append(error.stack or error.message))
    page.on("dialog", lambda dialog: (complaints.append(f"an alert: {dialog.message}"), dialog.dismiss()))
    try:
        page.goto(url)
        yield page
    finally:
        seen = list(complaints)
        context.close()
    assert seen == [], seen


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def expect_scores(page, **scores):
    """On the console or on the overlay."""
    for name, points in scores.items():
        row = page.locator(".scores li, .scoreboard li").filter(has=page.get_by_text(name, exact=True))
        expect(row.locator("strong")).to_have_text(str(points))


def serious_violations(page):
    """What axe-core holds against the page as it stands. Without axe-core the test ends here, as skipped."""
    if not AXE.exists():
        pytest.skip("axe-core is not installed: run `npm install --prefix tests/browser`")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations'], iframes: false}).then((result) => result.violations)")
    return [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
