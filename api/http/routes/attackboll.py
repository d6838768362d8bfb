"""Setting up an Attackboll field, running its rounds, and counting Rekylen's cushions."""

from dataclasses import replace

import numpy as np
from fastapi import APIRouter, Response

from api.http.context import AS_STATE, PUBLIC, NamedGame, TheContext, TheGame, TheSession, state_after_asking
from api.session.games.attackboll import AttackbollReferee as Attackboll
from api.session.games.attackboll.state import empty_picture_warnings, outlines_json
from api.wire import attackboll as wire
from api.wire.tiles import rounded
from calibration.baskets.checks import balls_in_empty, checked_outline, checked_outlines, with_empty
from calibration.baskets.cushions import load_area, save_area
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.facts import CountSet, Said, SpadesTouched, Stopped, TakenOut, TakingOut
from referee.attackboll.rules import Basket
from referee.gladiatorerna.events.rekylen import most_won
from referee.refusal import Refusal
from vision.balls.counter import Counter
from vision.balls.cushions import count_cushions
from vision.balls.field import Field
from vision.balls.sizing import sample_at
from vision.sources.pushed import PHOTO_A_TURN

router = APIRouter(prefix="/attackboll")


@router.post("/baskets/propose")
def propose(context: TheContext) -> wire.ProposalJson:
    """The three baskets in the newest frame. Nothing is saved."""
    frame = context.session.camera.newest()
    with context.photo_job():
        outlines = propose_baskets(frame.picture)
        warnings = empty_picture_warnings(balls_in_empty(Field(outlines, empty=frame.picture))) if outlines else []
    return wire.ProposalJson(size=frame.size, baskets=outlines_json(outlines) if outlines else None, warnings=warnings)


@router.put("/baskets")
def save_baskets(context: TheContext, given: wire.BasketsRequest) -> wire.WarningsJson:
    """Keep these outlines, with the newest frame as the picture of the empty field."""
    session = context.session
    frame, old = session.camera.newest(), session.ask(Attackboll, lambda attackboll: attackboll.field)
    outlines = checked_outlines({basket: getattr(given.baskets, basket) for basket in Basket})
    sample = old.sample if old and old.size == frame.size else None
    field = with_empty(Field(outlines, sample=sample, holes=given.holes), frame.picture)
    session.ask(Attackboll, lambda attackboll: attackboll.use(field))
    with context.photo_job():
        return wire.WarningsJson(warnings=empty_picture_warnings(balls_in_empty(field)))


@router.put("/ball", **AS_STATE)
def teach_ball(context: TheContext, given: wire.BallRequest) -> Response:
    """Count balls of the colour and size of the one at this place in the newest frame."""
    session = context.session
    picture = session.camera.newest().picture
    field = session.ask(Attackboll, Attackboll.needed_field).fitted_to(picture)
    with context.photo_job():
        sample = sample_at(picture, np.array(given.at), field, Counter(field).locate(picture).pose)
    return state_after_asking(session, Attackboll, lambda attackboll: attackboll.use(replace(field, sample=sample)))


@router.delete("/ball", **AS_STATE)
def forget_ball(session: TheSession) -> Response:
    """Take the balls' colour from the table again."""
    return state_after_asking(session, Attackboll, lambda each: each.use(replace(each.needed_field(), sample=None)))


@router.post("/trial", **AS_STATE)
def begin_trial(session: TheSession) -> Response:
    """Watch for one ball in each basket. The state's `trial` says if each was counted, or what to change."""
    return state_after_asking(session, Attackboll, lambda attackboll: attackboll.try_balls(on=True))


@router.delete("/trial", **AS_STATE)
def end_trial(session: TheSession) -> Response:
    return state_after_asking(session, Attackboll, lambda attackboll: attackboll.try_balls(on=False))


@router.post("/round/start", tags=PUBLIC, **AS_STATE)
def start_round(session: TheSession, given: wire.RoundRequest | None = None) -> Response:
    """A countdown, then twenty seconds. With no camera it is only a clock. In a match it fills in the form."""
    # In a match the clock is of use by itself, beside the heat's form.
    alone = session.game_session and isinstance(session.game_session.referee, Attackboll)
    if alone and session.camera.own_kind == PHOTO_A_TURN and not session.camera.in_demo:
        raise Refusal("only_photos", "a photo a turn cannot follow a round: choose a camera, or none to count by hand")
    return state_after_asking(session, Attackboll, lambda attackboll: attackboll.start(given.player if given else None))


@router.post("/round/stop", tags=PUBLIC, **AS_STATE)
def stop_round(session: TheSession) -> Response:
    """Sound the buzzer now, as when the balls have run out. In the countdown, cancel the round."""
    return _say(NamedGame(session), Stopped())


@router.post("/round/count", **AS_STATE)
def set_count(game: TheGame, given: wire.CountRequest) -> Response:
    """What a basket held, whatever the camera says."""
    return _say(game, CountSet(given.basket, given.count, given.round))


@router.post("/round/foul", tags=PUBLIC, **AS_STATE)
def record_foul(game: TheGame, given: wire.FoulRequest | None = None) -> Response:
    """The spades touched."""
    return _say(game, SpadesTouched(given.strike, given.round) if given else SpadesTouched())


@router.post("/round/take-out", **AS_STATE)
def take_out(session: TheSession, given: wire.BasketRequest) -> Response:
    """Have the camera count while the balls are lifted out one at a time, and laid apart beside the baskets."""
    return _say(NamedGame(session), TakingOut(given.basket, given.round))


@router.post("/round/taken-out", **AS_STATE)
def finish_taking_out(session: TheSession, given: wire.TakenOutRequest | None = None) -> Response:
    return _say(NamedGame(session), TakenOut(given.keep, given.round) if given else TakenOut())


@router.post("/cushions")
def cushions(context: TheContext, given: wire.AreaRequest | None = None) -> wire.CushionsJson:
    """The red and blue cushions within an area of the newest frame, for a person to confirm."""
    frame, path = context.session.camera.newest(), context.session.folder.cushions
    if given and given.area:
        area = checked_outline([(x, y) for x, y in np.clip(given.area, 0, frame.size)], "cushions")
        save_area(path, area / frame.size)
    elif (shares := load_area(path)) is not None:
        area = checked_outline([(x, y) for x, y in np.clip(shares, 0, 1) * frame.size], "cushions")
    else:
        raise Refusal("no_cushion_area", "no area has been outlined for the cushions: outline one first")
    with context.photo_job():
        found = count_cushions(frame.picture, area)
    red, blue = most_won(found.red.count, found.blue.count)
    too_many = (red, blue) != (found.red.count, found.blue.count)
    unsure = too_many or found.red.unsure or found.blue.unsure
    return wire.CushionsJson(red=red, blue=blue, unsure=unsure, too_many=too_many, area=rounded(area))


def _say(game: NamedGame, fact: Said) -> Response:
    return game.state_after_asking(Attackboll, lambda attackboll: attackboll.say(fact))
