"""The set in use, in the shapes of the API."""

from urllib.parse import quote
from zlib import crc32

import numpy as np

from api.session.storage.preferences import Preferences
from api.session.storage.set_history import SetHistory
from api.wire.scan import advice_json
from api.wire.teaching import BoxJson, BoxQuestionJson, DesignJson, GroupJson, MemberJson, PieceJson, TaughtSetJson
from api.wire.tiles import SIDE_NAMES, fragments_of, rounded
from calibration.tiles import asking, editing
from vision.tiles.box.clues import Clue, Piece
from vision.tiles.tileset import Design, TileSet


def set_json(preferences: Preferences) -> TaughtSetJson:
    in_use, is_taught = preferences.tile_set or TileSet(()), preferences.set_choice == "taught"
    designs, questions = {design.name: design for design in in_use.designs}, asking.open_questions(in_use)
    boxes = sorted(preferences.tile_sets.readable(preferences.box), key=lambda each: each[0])
    return TaughtSetJson(
        kind=preferences.set_choice,
        has_taught=is_taught or bool(preferences.tile_sets.boxes()),
        species=in_use.species,
        designs=[_design_json(design) for design in editing.doubts_first(in_use)],
        warnings=[advice_json(advice) for advice in editing.warnings(in_use)],
        next_undo=SetHistory(preferences).last_change,
        box=preferences.box if is_taught else None,
        boxes=[
            BoxJson(
                box=box, name=each.name, designs=len(each.designs), picture=f"{_picture(each.designs[0])}&box={box}"
            )
            for box, each in boxes
        ],
        question=_question_json(questions[0], designs) if questions else None,
        questions_left=len(questions),
        groups=[
            GroupJson(species=species, kind=kind, pieces=[_member_json(each, designs) for each in members])
            for (species, kind), members in asking.groups(in_use).items()
        ],
        species_pictures={name: _piece_json(asking.species_piece(in_use, name), designs) for name in in_use.species},
    )


def _picture(design: Design) -> str:
    # The checksum makes a page load the picture again when a name passes to another design.
    return f"/api/set/picture.jpg?design={quote(design.name, safe='')}&v={crc32(design.samples[0].tobytes()):x}"


def _design_json(design: Design) -> DesignJson:
    return DesignJson(
        name=design.name,
        fragments=None if design.tile is None else fragments_of(design.tile),
        copies=len(design.samples),
        unsure=editing.is_doubtful(design),
        picture=_picture(design),
    )


def _question_json(question: Clue, designs: dict[str, Design]) -> BoxQuestionJson:
    pieces = [_piece_json(piece, designs) for piece in question.pieces]
    fields = {"id": asking.question_id(question), "ask": question.ask.value, "answers": asking.ANSWERS[question.ask]}
    return BoxQuestionJson.model_validate(fields | {"pieces": pieces})


def _piece_json(piece: Piece, designs: dict[str, Design]) -> PieceJson:
    design = designs[piece.design]
    at = side_at = None
    if design.origin:
        corners = np.array(design.origin.corners)
        at, side_at = rounded([corners.mean(axis=0), corners[[piece.side, piece.side.turned(1)]].mean(axis=0)])
    photo, side = design.origin.photo if design.origin else None, SIDE_NAMES[piece.side]
    return PieceJson(design=design.name, side=side, picture=_picture(design), photo=photo, at=at, side_at=side_at)


def _member_json(member: asking.Member, designs: dict[str, Design]) -> MemberJson:
    sides, picture = [SIDE_NAMES[side] for side in member.sides], _picture(designs[member.design])
    return MemberJson(design=member.design, sides=sides, picture=picture, unsure=member.unsure)
