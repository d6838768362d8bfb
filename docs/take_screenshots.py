"""Makes the manual's screenshots, in docs/pictures, by doing what its pages say. Needs chromium.

The server, the pipeline and the browser are the real ones. Only the webcam is a stand-in, which shows drawn films.
"""

import io
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Browser, Page, expect

from referee.attackboll.rules import Basket
from simulator.art import house_art
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from simulator.film.demo import demo_party, demo_source
from tests.api.server import Client, running
from tests.boxes import spread_of, true_answer
from tests.browser.chromium import button, expect_scores, launched, watched
from tests.turn_photos import START, WORM, photo_of
from vision.arrays import Picture
from vision.pictures import encode_jpeg
from vision.sources.frame import Source
from vision.sources.webcam import Camera

FOLDER = Path(__file__).with_name("pictures")
LAPTOP = {"width": 1200, "height": 700}
PHONE = {"width": 390, "height": 700}
QUALITY = 80
FRAME_S = 0.06
LINGER_S = 1.1
"""After a move of the demo, the arm has left and the next has not come."""
ANSWERS = {"head": "Head", "tail": "Tail", "body": "Body", "nothing": "No worm there", "yes": "Yes", "no": "No"}

Shoot = Callable[[Page, str], None]


class FilmedWebcam:
    """As much of `cv2.VideoCapture` as the referee uses. Its film stands still at `until`, in seconds."""

    def __init__(self, film: Source, until: float) -> None:
        self.until = until
        self._pictures = self._held(film)

    def _held(self, film: Source) -> Iterator[Picture]:
        # Two frames in turn, since a camera whose pixels never change is taken to be frozen.
        last: deque[Picture] = deque(maxlen=2)
        for frame in film.frames():
            while frame.t > self.until:
                yield from last
            last.append(frame.picture)
            yield frame.picture
        while True:
            yield from last

    def grab(self) -> bool:
        time.sleep(FRAME_S)
        return True

    def retrieve(self) -> tuple[bool, Picture]:
        return True, next(self._pictures)

    def isOpened(self) -> bool:
        return True

    def set(self, *_setting: float) -> bool:
        return True

    def release(self) -> None:
        pass


@contextmanager
def _first_start(browser: Browser, webcam: FilmedWebcam | None = None) -> Iterator[tuple[Page, Client]]:
    """The console of a referee that has never been used."""
    with ExitStack() as held:
        found = [Camera(0, "Webcam", 0)] if webcam else []
        held.enter_context(patch("vision.sources.webcam._cameras_of", lambda _backend: found))
        held.enter_context(patch("cv2.VideoCapture", lambda *_camera: webcam))
        # The phone is another page on this computer, so nothing is opened to the network.
        held.enter_context(patch("api.http.phone.own_addresses", lambda: ["127.0.0.2"]))
        server = held.enter_context(running(Path(held.enter_context(tempfile.TemporaryDirectory())), plan=None))
        yield held.enter_context(watched(browser, server.address, size=LAPTOP)), server


def _follow(page: Page, *links: str) -> None:
    for link in links:
        # The console takes two quick taps on one place for one.
        page.wait_for_timeout(500)
        page.get_by_role("link", name=link, exact=True).click()


def _name_the_players(page: Page, game: str) -> None:
    page.get_by_role("button", name=game).click()
    page.get_by_role("combobox", name="Player 1", exact=True).fill("Ala")
    page.get_by_role("combobox", name="Player 2", exact=True).fill("Bo")


def _upload(picture: Picture) -> dict[str, object]:
    return {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(picture, quality=92)}


def first_game(browser: Browser, shoot: Shoot) -> None:
    moves = [move.t + LINGER_S for move in demo_party().script.moves]
    webcam = FilmedWebcam(demo_source(), until=0.3)
    with _first_start(browser, webcam) as (page, _):
        _follow(page, "Set up my table")
        expect(page.locator(".framed canvas[width]")).to_be_visible()
        expect(page.locator(".previews canvas[width]")).to_be_visible()
        shoot(page, "camera")

        _follow(page, "Next")
        webcam.until = moves[0]
        expect(page.get_by_text("That looks good.")).to_be_visible()
        expect(page.locator(".aim-marks polygon")).not_to_have_count(0)
        page.wait_for_timeout(4000)
        shoot(page, "aim")

        _follow(page, "Next")
        _name_the_players(page, "Robale")
        page.locator(".name-chip", has_text="Ala").drag_to(page.locator(".seat-left"))
        page.locator(".name-chip", has_text="Bo").drag_to(page.locator(".seat-right"))
        shoot(page, "players")

        button(page, "Start the game").click()
        expect(page.get_by_text("Ala's turn")).to_be_visible()
        webcam.until = moves[1]
        expect(page.locator(".banner.score")).to_be_visible()
        expect_scores(page, Ala=2, Bo=0)
        shoot(page, "first-worm")

        webcam.until = moves[3]
        expect(page.locator(".banner.foul")).to_be_visible()
        shoot(page, "foul")

        webcam.until = moves[6]
        expect(page.locator(".scores li").last.locator("strong")).not_to_have_text("0")
        page.locator(".ruling").first.click()
        expect(page.get_by_role("dialog")).to_be_visible()
        shoot(page, "correcting")
        page.keyboard.press("Escape")

        _follow(page, "Games", "View")
        expect(page.get_by_role("slider")).to_be_visible()
        shoot(page, "viewer")

        _follow(page, "Stream")
        expect(page.frame_locator("iframe").locator(".scoreboard")).to_be_visible()
        shoot(page, "stream")


def photo_a_turn(browser: Browser, shoot: Shoot) -> None:
    with _first_start(browser) as (page, _):
        _follow(page, "Set up my table")
        page.get_by_role("button", name="A photo a turn").click()
        address = page.get_by_role("textbox", name="The phone's address").input_value()
        _follow(page, "Next")
        _name_the_players(page, "Robale")
        button(page, "Start the game").click()
        with watched(browser, address, size=PHONE, has_touch=True) as phone:
            phone.get_by_label("Photograph the starting tile").set_input_files(_upload(photo_of(START)))
            phone.get_by_label("Photo of the turn: Ala").set_input_files(_upload(photo_of(WORM, 20)))
            expect_scores(phone, Ala=3, Bo=0)
            expect(phone.get_by_text("Next to play: Bo.")).to_be_visible()
            shoot(phone, "photo-a-turn")


def teaching(browser: Browser, shoot: Shoot) -> None:
    spread = spread_of(house_art())
    with _first_start(browser) as (page, server):
        _follow(page, "New game", "4 Tiles")
        page.get_by_label("Add photos").set_input_files(_upload(spread.picture))
        card = page.locator(".box-question")
        expect(card).to_be_visible()
        card.evaluate("card => card.scrollIntoView({block: 'center'})")
        shoot(page, "question")
        while (taught := server.get("/api/set").json())["question"]:
            expect(card).to_contain_text(f"{taught['questions_left']} question")
            page.wait_for_timeout(500)
            with page.expect_response("**/api/set/answer"):
                button(card, ANSWERS[true_answer(taught["question"], [spread])]).click()
        expect(card).to_be_hidden()
        page.get_by_role("heading", name="Species").evaluate("it => scrollBy(0, it.getBoundingClientRect().top - 16)")
        shoot(page, "groups")


def attackboll(browser: Browser, shoot: Shoot) -> None:
    # The throws come early, so that they are within the twenty seconds even if a busy computer draws them slowly.
    aims = (Basket.MIDDLE, Basket.LEFT, Basket.MIDDLE, Basket.RIGHT)
    play = Play(tuple(Throw(1.5 * place, basket) for place, basket in enumerate(aims, start=1)), length_s=8)
    webcam = FilmedWebcam(RoundFilm(Arena(1, Style(size=(960, 540), ball_px=34, printed=False)), play, fps=12), 0.3)
    with _first_start(browser, webcam) as (page, _):
        _follow(page, "Set up my table", "Next", "Next")
        _name_the_players(page, "Attackboll")
        button(page, "Set up the baskets first").click()
        expect(page.locator(".outline-editor text")).to_have_text(["Left", "Middle", "Right"])
        shoot(page, "baskets")
        button(page, "These are the baskets").click()
        _follow(page, "Play without trying")
        button(page, "Start: Ala").click()
        expect(page.get_by_text("Go!")).to_be_visible()
        webcam.until = play.length_s
        expect(page.get_by_text("Result", exact=True)).to_be_visible()
        expect_scores(page, Ala=12, Bo=0)
        shoot(page, "round")


def match(browser: Browser, shoot: Shoot) -> None:
    with _first_start(browser) as (page, _):
        _follow(page, "Set up my table", "Go on without a camera")
        _name_the_players(page, "Gladiatorerna")
        button(page, "Start the game").click()
        for step in range(1, 4):
            page.wait_for_timeout(500)
            page.get_by_role("button", name="Right").click()
            expect(page.get_by_text(f"{step} of 6 steps")).to_be_visible()
        shoot(page, "match")


WALKS = (first_game, photo_a_turn, teaching, attackboll, match)


def saving_in(folder: Path) -> Shoot:
    def shoot(page: Page, name: str) -> None:
        page.mouse.move(0, 0)
        page.wait_for_function("[...document.images].every((image) => image.complete || image.loading === 'lazy')")
        page.wait_for_timeout(600)
        Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(folder / f"{name}.webp", quality=QUALITY)

    return shoot


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with launched() as browser:
        for walk in WALKS:
            if walk.__name__ in sys.argv[1:] or not sys.argv[1:]:
                walk(browser, saving_in(FOLDER))
                print(walk.__name__, flush=True)


if __name__ == "__main__":
    main()
