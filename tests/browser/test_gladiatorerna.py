"""Attackboll on its own, and a whole match."""

import math
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from calibration.baskets.field import save_field
from calibration.settings import GamePlan
from referee.attackboll.rules import Basket
from simulator.attackboll.arena import Arena, Style
from tests.api.server import ALA_AND_BO, process, running, until
from tests.browser.cameras import StillCamera, attackboll_field
from tests.browser.chromium import SERVER_AWAY, button, expect_scores
from tests.browser.games import enter
from vision.balls.field import Field
from vision.pictures import decode_picture

pytestmark = pytest.mark.browser


def save_the_baskets(page):
    expect(page.locator(".outline-editor text")).to_have_text(["Left", "Middle", "Right"])
    button(page, "These are the baskets").click()
    expect(page.locator(".trial li")).to_have_count(3)


def confirm_the_baskets(page):
    save_the_baskets(page)
    page.get_by_role("link", name="Play without trying").click()


def is_red(jpeg, ball):
    _, green, red = decode_picture(jpeg, "frame")[round(ball.y), round(ball.x)].astype(int)
    return red > 1.8 * green


def throw_three_balls(page, camera, player):
    button(page, f"Start: {player}").click()
    expect(page.get_by_text("Go!")).to_be_visible()
    camera.play("throws")


def test_an_attackboll_round_runs_to_the_buzzer_and_a_person_has_the_last_word(tmp_path, keep, visit):
    camera = keep(attackboll_field())
    plan = GamePlan(game="attackboll", players=ALA_AND_BO.players)
    server = keep(running(tmp_path, plan, source=camera.url))
    page, overlay = visit(server.address), visit(f"{server.address}/overlay")

    page.get_by_role("link", name="Baskets").click()
    confirm_the_baskets(page)
    throw_three_balls(page, camera, "Ala")
    expect(page.get_by_text("Result", exact=True)).to_be_visible()
    for shown in (page, overlay):
        expect(shown.locator(".basket-count")).to_have_text(["1", "2", "0"])
        expect(shown.get_by_role("timer")).to_have_text("0")
        expect_scores(shown, Ala=10, Bo=0)

    button(page, "Right: one more").click()
    expect_scores(page, Ala=12)
    button(page, "Spades touched").click()
    button(page.get_by_role("dialog"), "Middle").click()
    expect_scores(overlay, Ala=8)
    expect(button(page, "Start: Bo")).to_be_enabled()


def test_an_earlier_round_is_corrected_from_the_list_and_the_game_is_ended(tmp_path, keep, visit):
    server = keep(running(tmp_path, GamePlan(game="attackboll", players=ALA_AND_BO.players)))
    server.tell("attackboll/round/start"), server.tell("attackboll/round/stop")
    server.tell("attackboll/round/count", basket="left", count=0)
    page = visit(server.address)
    # Bo's round is cancelled in its countdown, and so is none.
    button(page, "Start: Bo").click()
    button(page, "Cancel the round").click()
    expect(button(page, "Start: Bo")).to_be_enabled()
    expect(page.locator(".history .round-mark")).to_have_text(["Not filmed"])

    button(page, "End the game now").click()
    expect(page.get_by_role("dialog")).to_contain_text("Bo has not played yet.")
    button(page.get_by_role("dialog"), "Check it").click()
    # All in one turn of the page's loop, so that none has been answered before the next.
    button(page.get_by_role("dialog"), "Middle: one more").evaluate("plus => [1, 2, 3].forEach(() => plus.click())")
    expect_scores(page, Ala=12, Bo=0)
    page.keyboard.press("Escape")
    button(page, "End the game now").click()
    button(page, "End it anyway").click()
    expect(page.get_by_text("Ala wins")).to_be_visible()


def test_setting_up_ends_with_one_ball_in_each_basket(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26))
    camera = keep(StillCamera(arena.picture([])))
    server = keep(running(tmp_path, GamePlan(game="attackboll", players=ALA_AND_BO.players), source=camera.url))
    page = visit(f"{server.address}/#/setup/baskets")
    save_the_baskets(page)
    balls = [arena.dropped(basket, []) for basket in Basket]
    camera.picture = arena.picture(balls[:1])
    expect(page.locator(".trial li span")).to_have_text(["Counted", "Waiting for a ball", "Waiting for a ball"])
    camera.picture = arena.picture(balls)
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.get_by_text("There are still balls in the left, middle, and right baskets")).to_be_visible()


def test_a_red_ball_is_pointed_at_and_an_unsure_basket_is_counted_by_taking_it_out(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26, printed=False))
    camera = keep(StillCamera(arena.picture([])))
    server = keep(running(tmp_path, GamePlan(game="attackboll", players=ALA_AND_BO.players), source=camera.url))
    page = visit(f"{server.address}/#/setup/baskets")

    save_the_baskets(page)
    button(page, "Point at a ball").click()
    expect(page.get_by_text("Put a ball on the field")).to_be_visible()
    laid_out = arena.ball_at(arena.beside(Basket.LEFT, math.pi / 2, 1.5), arena.red)
    camera.picture = arena.picture([laid_out])
    until(lambda: is_red(server.get("/api/frame.jpg").content, laid_out))
    scale = page.locator(".outline-editor").bounding_box()["width"] / 640
    page.locator(".outline-editor").click(position={"x": laid_out.x * scale, "y": laid_out.y * scale})
    expect(button(page, "Forget this ball")).to_be_visible()
    page.get_by_role("link", name="Play without trying").click()

    # A ball left over from the last round makes the count unsure.
    camera.picture = arena.picture([arena.dropped(Basket.LEFT, [], arena.red)])
    until(lambda: server.state()["attackboll"]["field"]["balls"])
    button(page, "Start: Ala").click()
    expect(page.get_by_text("Go!")).to_be_visible()
    server.post("/api/attackboll/round/stop")
    expect(page.get_by_text("I am not sure of the left basket.")).to_be_visible()
    expect(page.locator(".round .primary")).to_have_text(["Take them out to count"])
    button(page, "Take them out to count").click()
    expect(page.locator(".note .large-number")).to_have_text("0")
    until(lambda: server.state()["attackboll"]["rounds"][-1]["taking_out"]["left"])
    camera.picture = arena.picture([laid_out])
    expect(page.locator(".note .large-number")).to_have_text("1")
    button(page, "They are all out").click()
    expect(page.locator(".basket").first).not_to_contain_class("unsure")


def test_a_late_ball_is_explained_though_another_basket_is_unsure(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26, printed=False))
    camera = keep(StillCamera(arena.picture([])))
    save_field(tmp_path / "field.json", Field(arena.outlines, empty=arena.empty))
    plan = GamePlan(game="attackboll", players=ALA_AND_BO.players)
    server = keep(running(tmp_path / "data", plan, baskets=tmp_path / "field.json"))
    server.tell("attackboll/round/start"), server.tell("attackboll/round/stop")
    server.tell("attackboll/round/count", basket="left", count=0)
    server.put("/api/source", json={"source": camera.url})
    page = visit(server.address)
    camera.picture = arena.picture([arena.dropped(Basket.LEFT, [])])
    expect(page.get_by_text("I am not sure of the middle and right baskets.")).to_be_visible()
    expect(page.get_by_text("A ball that lands after the buzzer does not count.")).to_be_in_viewport()


def test_the_camera_counts_cushions_and_a_person_confirms(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26, printed=False))
    camera = keep(StillCamera(arena.still({Basket.MIDDLE: 2}).picture))
    plan = GamePlan(game="gladiatorerna", players=ALA_AND_BO.players, events=["rekylen"])
    server = keep(running(tmp_path, plan, source=camera.url))
    page = visit(server.address)

    button(page, "Count with the camera").click()
    button(page, "Count them").click()
    expect(page.get_by_text("I see 0 red and 2 blue")).to_be_visible()
    expect_scores(page, Ala=0)
    button(page.get_by_role("group", name="Red cushions won"), "1").click()
    button(page, "That's right").click()
    expect_scores(page, Ala=8)


def test_the_camera_never_proposes_more_cushions_than_can_be_won(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26, printed=False))
    camera = keep(
        StillCamera(arena.picture([arena.ball_at((200 + 48 * (n % 6), 110 + 140 * (n // 6))) for n in range(11)]))
    )
    plan = GamePlan(game="gladiatorerna", players=ALA_AND_BO.players, events=["rekylen"])
    server = keep(running(tmp_path, plan, source=camera.url))
    page = visit(server.address)
    button(page, "Count with the camera").click()
    button(page, "Count them").click()
    expect(page.get_by_text("I see more cushions than can be won")).to_be_visible()
    expect(button(page, "That's right")).to_be_hidden()
    proposed = server.tell("attackboll/cushions")
    assert (proposed["red"], proposed["blue"], proposed["unsure"]) == (0, 8, True)


def test_a_heat_leads_from_left_over_balls_through_each_unsure_basket_to_its_points(tmp_path, keep, visit):
    arena = Arena(1, Style(size=(640, 360), ball_px=26, printed=False))
    camera = keep(StillCamera(arena.picture([])))
    plan = GamePlan(game="gladiatorerna", players=ALA_AND_BO.players, events=["gatloppet", "attackboll"])
    server = keep(running(tmp_path, plan, source=camera.url))
    page = visit(f"{server.address}/#/setup/baskets")
    # The trial is held though the heat in play is of another event.
    save_the_baskets(page)
    left, middle, right = (arena.dropped(basket, []) for basket in Basket)
    camera.picture = arena.picture([left, middle, right])
    page.get_by_role("link", name="Play", exact=True).click()
    while server.state()["gladiatorerna"]["current"] == 1:
        enter(server, guess="right")
    camera.picture = arena.picture([left, right])
    expect(page.get_by_text("There are still balls in the left and right baskets")).to_be_visible()
    start = page.get_by_role("button", name="Start: ")
    start.click()
    button(page, "Cancel the round").click()
    expect(page.get_by_text("Ready?")).to_be_visible()

    start.click()
    expect(page.get_by_text("Go!")).to_be_visible()
    camera.picture = arena.picture([left, middle, right])
    until(lambda: server.state()["attackboll"]["round"]["points"])
    server.tell("attackboll/round/stop")
    expect(page.get_by_text("I am not sure of the left and right baskets.")).to_be_visible()
    expect(page.locator(".field-marks .lit")).to_have_count(2)
    expect(page.locator(".round .primary")).to_have_text(["Take them out to count"])
    camera.picture = arena.picture([middle])
    until(lambda: len(server.state()["attackboll"]["field"]["balls"]) == 1)
    button(page, "Take them out to count").click()
    for basket in ("left", "right"):
        expect(page.get_by_text(f"Empty the {basket} basket.")).to_be_visible()
        button(page, "It is empty").click()
    expect(page.locator(".round .primary")).to_have_text(["Enter 4 points"])

    button(page, "Play it again").click()
    button(page, "Cancel the round").click()
    button(page, "Enter 4 points").click()
    until(lambda: server.state()["events"][-1]["type"] == "attackboll")
    assert server.state()["events"][-1]["points"] == 4


class Scorekeeper:
    """Taps a match in, as whoever sits by the laptop would."""

    def __init__(self, page):
        self.page = page

    def expect_heat(self, number, title, challenger):
        expect(self.page.get_by_text(f"Heat {number} of 13")).to_be_visible()
        expect(self.page.get_by_role("heading", level=2)).to_have_text(title)
        expect(self.page.locator(".roles strong").first).to_have_text(challenger)

    def tap(self, *answers):
        """One answer for each question of the form, in order."""
        for place, answer in enumerate(answers):
            button(self.page.locator(".entry-form [role=group]").nth(place), str(answer)).click()

    def play(self, number, title, challenger, *answers):
        self.expect_heat(number, title, challenger)
        self.tap(*answers)

    def guess(self, number, challenger, guesses):
        self.expect_heat(number, "Gatloppet", challenger)
        for made, guess in enumerate(guesses):
            expect(self.page.locator(".tally")).to_contain_text(f"· {12 - made} card")
            expect(self.page.locator(".entry-form [aria-busy=true]")).to_have_count(0)
            self.tap("Right" if guess == "R" else "Wrong")


def test_a_whole_match_with_a_restart_a_filmed_heat_and_a_correction_that_changes_the_finalists(tmp_path, keep, visit):
    camera = keep(attackboll_field())
    match = ["--game", "gladiatorerna", "--player", "Ala", "--player", "Bo", "--player", "Cy"]
    with process(tmp_path, *match) as server:
        page = visit(server.address, tolerating=f"{SERVER_AWAY}|status of 409")
        keeper = Scorekeeper(page)
        keeper.guess(1, "Ala", "wwwwRRRRRR")
        keeper.guess(2, "Bo", "RRRRRR")
        keeper.play(3, "Duellen", "Bo", "Bo", "No card fits", 5)
        keeper.play(4, "Duellen", "Cy", "Ala", "Wrong")
        keeper.play(5, "Ringarna", "Cy", "On a light square")
        keeper.play(6, "Ringarna", "Ala", "Reached the platform")
        expect_scores(page, Ala=15, Bo=15, Cy=15)
    expect(page.get_by_text("The referee has stopped answering")).to_be_visible()

    server = keep(process(tmp_path, *match, "--source", camera.url, "--port", str(urlsplit(server.address).port)))
    expect(page.get_by_text("The unfinished game has been resumed.")).to_be_visible()
    overlay = visit(f"{server.address}/overlay")
    expect(overlay.locator(".match-event strong")).to_have_text(["Väggen", "Ala", "Cy", "Bo"])
    keeper.play(7, "Väggen", "Ala", "Still on the wall")
    keeper.play(8, "Väggen", "Bo", "First to the top")
    keeper.play(9, "Rekylen", "Bo", 4, 8)
    expect(page.get_by_role("alert")).to_contain_text("That makes 12, but there can be at most 9 in all.")
    button(page.get_by_role("group", name="Blue cushions won"), "1").click()
    button(page, "That's right").click()
    keeper.play(10, "Rekylen", "Cy", 0, 0)

    keeper.expect_heat(11, "Attackboll", "Cy")
    page.get_by_role("link", name="Count by camera").click()
    confirm_the_baskets(page)
    throw_three_balls(page, camera, "Cy")
    expect(overlay.locator(".basket-count")).to_have_text(["1", "2", "0"])
    button(page, "Enter 10 points").click()
    keeper.expect_heat(12, "Attackboll", "Ala")
    button(page, "Count by hand").click()
    keeper.tap(1, 0, 0)

    expect_scores(page, Ala=22, Bo=43, Cy=25)
    expect(page.locator(".roles strong")).to_have_text(["Bo", "Cy"])
    expect(page.get_by_text("Bo starts, with a head start of 10 markers")).to_be_visible()

    button(page, "Gatloppet: Ala 5").click()
    button(page, "1. Wrong").click()
    button(page.get_by_role("dialog"), "Right").click()
    button(page, "Save").click()
    expect_scores(page, Ala=27)
    for shown in (page, overlay):
        expect(shown.locator(".roles strong")).to_have_text(["Bo", "Ala"])
        expect(shown.get_by_text("Bo starts, with a head start of 9 markers")).to_be_visible()
    keeper.tap("Ala")
    for shown in (page, overlay):
        expect(shown.get_by_text("Ala wins!")).to_be_visible()
