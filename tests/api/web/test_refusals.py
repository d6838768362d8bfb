"""Whatever a page is refused, it can say why in its own language."""

import ast
import json

import pytest

from api.http.app import WEB
from api.http.limits import LARGEST_BODY_BYTES
from tests.api.server import ALA_AND_BO, fragments
from tests.api.web.test_languages import PLURAL_FORMS, blanks, texts

RAISERS = ("Refusal", "Unusable", "unusable_as")
ENGLISH_OR_RAW = {"cause", "field", "reason"}
"""Values that hold the referee's own English, or the name of a key."""
TWICE = fragments("red:EW") * 2
JUNK = ("notes.jpg", b"words")


def raised():
    """Each code in the source, with the values that go with it."""
    for package in ("api", "calibration", "referee", "vision"):
        for path in (WEB.parents[1] / package).rglob("*.py"):
            source = path.read_text(encoding="utf-8")
            for node in ast.walk(ast.parse(source)) if any(name in source for name in RAISERS) else ():
                is_raiser = isinstance(node, ast.Call) and getattr(node.func, "id", "") in RAISERS
                if is_raiser and node.args and isinstance(node.args[0], ast.Constant):
                    yield node.args[0].value, {keyword.arg for keyword in node.keywords}


def test_every_refusal_in_the_source_has_a_translation_with_no_english_and_no_empty_blank():
    refusals, (english, *others) = list(raised()), map(texts, PLURAL_FORMS)
    assert len({code for code, _ in refusals}) > 80
    for code, values in refusals:
        text = english[f"message.{code}"]
        assert not blanks(text) & ENGLISH_OR_RAW, code
        assert blanks(text) <= values or None in values, code
        assert text not in [other[f"message.{code}"] for other in others], code


@pytest.mark.parametrize(
    ("method", "path", "sent", "key"),
    [
        ("POST", "scan", {"files": {"photo": JUNK}}, "message.not_a_photo"),
        ("POST", "scan", {"files": {"photo": ("a.jpg", b"")}}, "message.photo_damaged"),
        ("POST", "set/photos", {"files": {"photos": JUNK}}, "message.not_a_photo"),
        ("POST", "set/photos", {"files": [("photos", JUNK)] * 31}, "refused.photos"),
        ("PUT", "set/file", {"files": {"file": JUNK}}, "message.not_a_set"),
        ("PUT", "set/species/gone", {"json": {"name": "a"}}, "message.no_such_species"),
        ("PUT", "set/species/gone", {"json": {"name": "a:b"}}, "refused.name"),
        ("PUT", "set/designs/gone", {"json": {"fragments": TWICE}}, "message.impossible_tile"),
        ("POST", "tiles", {"json": {"cell": [0, 0], "fragments": TWICE}}, "message.impossible_tile"),
        ("PATCH", "settings", {"json": {"play_area": [[0, 0], [0.5, 0.5], [1, 1]]}}, "refused.play_area"),
        ("PATCH", "settings", {"json": {"grace_s": 61}}, "refused.grace_s"),
        ("POST", "games", {"json": {"deck": 2001}}, "refused.deck"),
        ("POST", "adjust", {"json": {"player": "Bo", "points": 0.5, "reason": "a"}}, "refused.points"),
        ("POST", "adjust", {"json": {"player": "Bo", "points": 1, "reason": "a\tb"}}, "refused.reason"),
    ],
)
def test_what_a_page_can_get_wrong_is_refused_with_a_text_of_its_own(client, method, path, sent, key):
    answer = client.request(method, f"/api/{path}", **sent)
    values = answer.json()["values"]
    assert answer.status_code == 422
    assert key == (f"refused.{values['field']}" if "field" in values else f"message.{values['reason']}")
    assert key in texts("pl")


@pytest.mark.parametrize(
    ("path", "field"), [("scan", "photo"), ("set/photos", "photos"), ("reports/photo", "photo"), ("photo", "photo")]
)
def test_an_unreadable_photo_is_called_by_its_own_name_and_not_in_english(client, path, field):
    client.put("/api/source", json={"source": "photo-a-turn"})
    client.tell("games", **ALA_AND_BO.model_dump())
    answer = client.post(f"/api/{path}", files={field: JUNK}).json()
    assert (answer["values"]["reason"], answer["values"]["name"]) == ("not_a_photo", "notes.jpg")


@pytest.mark.parametrize("key", [None, "once"])
@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (json.dumps({"game": "x" * LARGEST_BODY_BYTES}), "64 kB"),
        ("[" * 30_000, "nests too deeply"),
        ('{"deck": %s}' % ("1" * 5000), "4300 digits"),
    ],
    ids=["long", "deep", "digits"],
)
def test_a_body_past_a_limit_is_told_which(client, body, limit, key):
    headers = {"Content-Type": "application/json"} | ({"Idempotency-Key": limit} if key else {})
    assert limit in client.post("/api/games", content=body, headers=headers).json()["text"]
